import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const temporaryFolder = (parent = os.tmpdir()) =>
  fs.mkdtempSync(path.join(parent, "swarmboard-test-"));

export const removeFolder = (folder: string) =>
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
