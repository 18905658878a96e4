import { useState } from "react";
import { useOperation } from "@/components/core/hooks";
import { useDebounced } from "@/components/ui/use-debounced";
import { listFiles } from "@/lib/projects/documents/contracts";
import { getIn, type FieldPath } from "@/lib/swarms/edits";
import { projectPath } from "@/lib/swarms/schema";
import { useDesign } from "../design-context";
import { ChipsField } from "./chips-field";

export function ContextFilesField({ path, hint }: { path: FieldPath; hint: string }) {
  const { project, swarm, set } = useDesign();
  const [typed, setTyped] = useState("");
  const prefix = useDebounced(typed.trim());
  const files = useOperation(listFiles, { project, prefix, outsideTasks: true }, { keepPrevious: true });
  const ofSwarm = path.length === 1;
  return (
    <ChipsField
      label="Context files"
      hint={hint}
      placeholder="Add a file, such as docs/rules.md"
      values={(getIn(swarm, path) as string[] | undefined) ?? []}
      suggestions={files.data?.items.map((file) => file.path)}
      faultOf={(value) => projectPath.safeParse(value).error?.issues[0]?.message}
      onType={setTyped}
      onChange={(paths) => set(path, paths.length || ofSwarm ? paths : undefined)}
    />
  );
}
