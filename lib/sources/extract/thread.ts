import { serveOnThread } from "@/lib/core/threads/serve";
import { readOriginal } from "./read-original";

export default serveOnThread(readOriginal);
