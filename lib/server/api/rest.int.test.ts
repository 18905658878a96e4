import { beforeAll, expect, test } from "vitest";
import { ADMIN_TOKEN } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { projectWith } from "@/lib/testing/sample-project";
import { operations } from "./registry";
import { handleRest } from "./rest";

useDatabase();
beforeAll(() => projectWith());

async function send(line, body, token = ADMIN_TOKEN) {
  const [method, path] = line.split(" ");
  const headers = { authorization: `Bearer ${token}` };
  const response = await handleRest(new Request(`http://127.0.0.1/api/v1${path}`, { method, headers, body }));
  return { status: response.status, ...(await response.json()) };
}

test.each([
  ["GET /nowhere", undefined, 404, "There is no operation GET /nowhere"],
  ["GET /projects/none/tasks", undefined, 404, 'There is no project "none"'],
  ["GET /projects/%E0%A4/tasks", undefined, 400, "not percent-encoded"],
  ["GET /projects/shop/tasks?limit=many", undefined, 400, "limit: "],
  ["GET /projects/shop/tasks?q=%00", undefined, 400, "q: holds a NUL"],
  ["POST /projects", "{name:", 400, "not JSON"],
  ["POST /projects", "[]", 400, "must be a JSON object"],
  ["POST /projects", '{"name":" "}', 400, "name: Give the project a name"],
  ["POST /projects", `{"name":${"[".repeat(5000)}${"]".repeat(5000)}}`, 400, "nests deeper"],
  ["POST /projects", `{"name":"${"x".repeat(5 << 20)}"}`, 413, "over 4 MB"],
  ["POST /projects", '{"name":"Again","slug":"shop"}', 409, "is taken"],
])("%s names its fault (%#)", async (line, body, status, message) => {
  expect(await send(line, body)).toMatchObject({
    status,
    error: { message: expect.stringContaining(message) },
  });
});

test("a wrong token is refused before the route is looked up", async () => {
  expect((await send("GET /nowhere", undefined, "wrong")).status).toBe(401);
});

test("the OpenAPI document is public, has every operation once, and its references resolve", async () => {
  const document = await send("GET /openapi.json", undefined, "wrong");
  const listed = Object.values(document.paths).flatMap((path) =>
    Object.values(path).map(({ operationId }) => operationId),
  );
  expect(listed.sort()).toEqual([...new Set(operations.map(({ contract }) => contract.name))].sort());
  expect(listed).toHaveLength(operations.length);

  const references = new Set(JSON.stringify(document).match(/(?<="\$ref":"#\/)[^"]+/g));
  const broken = [...references].filter(
    (path) => !path.split("/").reduce((node, key) => node?.[key], document),
  );
  expect(broken).toEqual([]);
});
