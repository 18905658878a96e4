import { Choice, type ChoiceProps } from "@/components/ui/choice";
import { ORIGINAL } from "@/lib/experiments/plan";
import { useVersions } from "./use-arms";

interface Props extends ChoiceProps<number | undefined> {
  swarm: string;
  /** Offers only the versions before the latest. */
  earlier?: boolean;
}

export function ArmVersionChoice({ swarm, earlier, ...choice }: Props) {
  const all = useVersions(swarm);
  const versions = earlier ? all.slice(1) : all;
  const hasNone = earlier && !versions.length;
  const options = versions.map((version): [number | undefined, string] => [
    version,
    version === ORIGINAL ? "The original preset" : `Version ${version}`,
  ]);
  if (!earlier || hasNone) options.unshift([undefined, all.length ? "The latest" : "The preset"]);
  return <Choice {...choice} hint={hasNone && "This swarm has no earlier version."} options={options} />;
}
