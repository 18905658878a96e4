import { createHash } from "node:crypto";

export const hashOf = (content: Uint8Array) => createHash("sha256").update(content).digest("hex");
