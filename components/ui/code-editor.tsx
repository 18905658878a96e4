import dynamic from "next/dynamic";
import { Skeleton } from "./skeleton";

/** CodeMirror is large, so only a page that shows an editor loads it. */
export const CodeEditor = dynamic(() => import("./code-mirror").then((module) => module.CodeMirrorEditor), {
  ssr: false,
  loading: () => <Skeleton className="h-64 rounded-lg" />,
});
