import path from "node:path";
import { register } from "tsx/esm/api";

// Lets a thread import TypeScript. On Node.js 20, `--import tsx` does that for the main thread only.
register({ tsconfig: path.resolve(import.meta.dirname, "../../../tsconfig.json") });
