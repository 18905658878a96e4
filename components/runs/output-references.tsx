"use client";

import { use, useMemo, type ReactNode } from "react";
import { ReferencesOf } from "@/components/research/hypotheses/references";
import { TermsContext } from "@/components/markdown/context";
import type { StageProps } from "./pane";

const HYPOTHESIS = /\bH\d+[a-z]?\b/g;

/** Links the ids in an output. Until it is a file, its own D1 or C5 is unknown to the task, so only hypotheses are linked. */
export function OutputReferences({ stage, children }: Pick<StageProps, "stage"> & { children: ReactNode }) {
  return (
    <ReferencesOf path={stage.path}>
      <Narrowed pattern={stage.written ? undefined : HYPOTHESIS}>{children}</Narrowed>
    </ReferencesOf>
  );
}

function Narrowed({ pattern, children }: { pattern?: RegExp; children: ReactNode }) {
  const terms = use(TermsContext);
  const narrowed = useMemo(() => (terms && pattern ? { ...terms, pattern } : terms), [terms, pattern]);
  return <TermsContext value={narrowed}>{children}</TermsContext>;
}
