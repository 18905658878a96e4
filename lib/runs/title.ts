import { kindOf } from "@/lib/swarms/kinds";
import type { Work } from "@/lib/swarms/kinds/kind";
import { powersOf } from "./purposes";

interface Titled extends Work {
  kind: string;
  purpose: string;
  task: string;
}

/** "iteration 3 of T-1", "the review of T-1", "a fork of iteration 3 of T-1". */
export const describeRun = (run: Titled) =>
  [powersOf(run).noun, kindOf(run).nameOf(run), run.task].filter(Boolean).join(" of ");
