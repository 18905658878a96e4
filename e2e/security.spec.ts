import { getMe } from "@/lib/accounts/contracts";
import { routes } from "@/lib/core/routes";
import { expect, OWNER, test } from "./support/test";

const RUN = "document.title='ran'";

const hostileMarkdown = (site: string) => `# Notes <img src=x onerror="${RUN}">

<script>${RUN}</script>

<iframe src="${site}/frame"></iframe><link rel="stylesheet" href="${site}/style"><svg onload="${RUN}"></svg>

[script link](javascript:${RUN}) [data link](data:text/html,hello) [mixed link](JaVaScRiPt&#58;${RUN})

![chart](${site}/chart.png)

| Cell |
|---|
| <details open ontoggle="${RUN}"> |

\`\`\`mermaid
flowchart LR
  A["<img src='${site}/label' onerror=alert(1)>"] --> B
  click B "javascript:alert(1)"
\`\`\`
`;

test("Markdown runs no script, and loads a remote image only when asked", async ({
  page,
  project,
  elsewhere,
  pageErrors,
  files,
}) => {
  await files.import({ "notes.md": hostileMarkdown(elsewhere.url) });
  await page.goto(routes.file(project, "notes.md"));

  const main = page.getByRole("main");
  await expect(main).toContainText(`<script>${RUN}</script>`);
  await expect(main.getByRole("img", { name: /^Diagram/ })).toBeVisible();
  await expect(main.locator("script, iframe, link, [onerror], [onload], [ontoggle]")).toHaveCount(0);
  await expect(main.getByRole("link", { name: /(script|data|mixed) link/ })).toHaveCount(0);
  expect(await page.title()).not.toBe("ran");
  expect(elsewhere.requests).toEqual([]);
  // Mermaid measures its labels in the page, and there the policy stops the image.
  pageErrors.splice(0, Infinity, ...pageErrors.filter((error) => !error.includes("Content Security Policy")));

  await main.getByRole("link", { name: "chart" }).click();
  await expect.poll(() => elsewhere.requests).toContain("/chart.png");
});

test("the policy stops what a hole in the sanitiser would let in", async ({
  page,
  elsewhere,
  pageErrors,
}) => {
  await page.goto(routes.inbox);
  await expect(page.getByRole("tablist")).toBeVisible();
  const markup = `<img src="${elsewhere.url}/image" onerror="${RUN}"><iframe src="${elsewhere.url}/frame"></iframe><link rel="stylesheet" href="${elsewhere.url}/style">`;
  const stopped = new Set<string>();
  await page.exposeFunction("report", (directive: string) => stopped.add(directive));
  await page.evaluate(`
    document.addEventListener("securitypolicyviolation", (event) => report(event.effectiveDirective));
    document.body.insertAdjacentHTML("beforeend", ${JSON.stringify(markup)});
    void fetch("${elsewhere.url}/fetch").catch(() => {});`);

  await expect
    .poll(() => [...stopped].sort())
    .toEqual(["connect-src", "frame-src", "img-src", "script-src-attr", "style-src-elem"]);
  expect(await page.title()).not.toBe("ran");
  expect(elsewhere.requests).toEqual([]);
  await page.close();
  pageErrors.length = 0;
});

test("a page on another port of the same host cannot act with the cookie", async ({
  page,
  board,
  elsewhere,
}) => {
  await page.goto(elsewhere.url);
  const answer = page.waitForResponse(/api\/v1\/projects/);
  await page.setContent(
    `<form method="post" enctype="text/plain" action="${board.url}/api/v1/projects"><button name='{"name":"Forged' value='"}'>Send</button></form>`,
  );
  await page.getByRole("button").click();
  expect((await answer).status()).toBe(403);
  expect(await (await page.request.get(`/api/v1${getMe.path}`)).json()).toMatchObject({ name: OWNER.name });
});
