import { useState } from "react";
import { describeRewiring } from "@/lib/swarms/design/describe-rewiring";
import { getIn, type FieldPath } from "@/lib/swarms/edits";
import type { Swarm } from "@/lib/swarms/schema";
import { useDesign } from "../design-context";
import { LinesField } from "./fields";

interface NamesFieldProps {
  path: FieldPath;
  label: string;
  hint: string;
  placeholder: string;
  capitals?: boolean;
  /** Gives the stage these names, and has whatever uses them follow. */
  apply: (swarm: Swarm, id: string, names: string[]) => Swarm;
}

/**
 * A list whose entries other stages use by name. Each keystroke starts afresh from the swarm as it was before the
 * first, so a name that is wiped out and typed anew is a rename, and takes no loop or condition with it.
 */
export function NamesField({ apply, hint, ...field }: NamesFieldProps) {
  const { swarm, stage, change } = useDesign();
  const [last, setLast] = useState<{ from: Swarm; result: Swarm }>();
  const from = last?.result === swarm ? last.from : swarm;

  function type(names: string[]) {
    const result = apply(from, stage.id, names);
    setLast({ from, result });
    change(result, { group: field.path.join(".") });
  }

  const [before = [], now = []] = [from, swarm].map((one) => getIn(one, field.path) as string[] | undefined);
  const stale = before.filter((name) => !now.includes(name) && stage.instructions.includes(name));
  const consequences = [
    ...(from === swarm ? [] : describeRewiring(from, swarm)),
    ...stale.map((name) => `Its instructions still say ${name}.`),
  ].join(" ");
  return (
    <>
      <LinesField {...field} hint={hint} onChange={type} />
      {consequences && (
        <p role="status" className="-mt-2 text-xs text-fg">
          {consequences}
        </p>
      )}
    </>
  );
}
