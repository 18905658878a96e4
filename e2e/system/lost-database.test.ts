import { chromium } from "@playwright/test";
import { afterAll, expect, test } from "vitest";
import { withConnection } from "@/lib/core/db/connect";
import { getFile, saveFile } from "@/lib/projects/documents/contracts";
import { startTestBoard } from "@/lib/testing/board";
import { startPostgres } from "@/lib/testing/postgres-server";
import { findBrowser } from "@/scripts/setup/browser.mjs";
import { createOwner } from "../support/people";

const postgres = await startPostgres();
const board = await startTestBoard({ command: "web", env: { DATABASE_URL: postgres.url } });
afterAll(() => board.close().then(postgres.close));

test("a connection that breaks at the commit is reported as a lost database, and nothing is saved", async () => {
  await withConnection(postgres.url, (client) =>
    client.query(`
      CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(30); RETURN NULL; END';
      CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON "Document" INITIALLY DEFERRED
        FOR EACH ROW WHEN (NEW.path = 'doomed.md') EXECUTE FUNCTION hang_up()`),
  );
  const file = { project: "example", path: "doomed.md" };
  await expect(board.api.call(saveFile, { ...file, text: "?", baseRevision: 0 })).rejects.toMatchObject({
    code: "unavailable",
  });
  await expect(board.api.call(getFile, file)).rejects.toMatchObject({ code: "not_found" });
});

test("someone who is signed in is told that the database is gone, and goes on when it is back", async ({
  onTestFinished,
}) => {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ baseURL: board.url });
  await createOwner(page.request, board);

  await postgres.stop();
  const refusal = await page.request.get("/api/v1/projects");
  expect([refusal.status(), (await refusal.json()).error.code]).toEqual([503, "unavailable"]);
  await page.goto("/projects");
  await expect.poll(() => page.locator("body").innerText()).toContain("The database cannot be reached.");

  await postgres.start();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect.poll(() => page.getByRole("main").innerText()).toMatch(/example/i);
});
