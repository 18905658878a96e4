import { useOperation } from "@/components/core/hooks";
import { useProject } from "@/components/projects/use-project";
import { Choice, type ChoiceProps } from "@/components/ui/choice";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { listSwarms } from "@/lib/swarms/contracts";

export const useSwarms = () => useOperation(listSwarms, { project: useProject().slug }).data?.items ?? [];

/** Zero for a preset, and for a swarm that the project does not have. */
export const useLatestVersion = (swarm: string) =>
  useSwarms().find(({ name }) => name === swarm)?.version ?? 0;

export function SwarmChoice(props: Omit<ChoiceProps<string>, "label">) {
  const names = [...useSwarms().map(({ name }) => name), props.value];
  return <Choice label="Swarm" {...props} options={Object.fromEntries(names.map((name) => [name, name]))} />;
}

interface VersionChoiceProps extends ChoiceProps<number | undefined> {
  latest: number;
  /** The label of the option that chooses no version. */
  none: string;
}

export function VersionChoice({ latest, none, value, onChange, ...field }: VersionChoiceProps) {
  return (
    <Field {...field}>
      <Select value={value ?? 0} onChange={({ target }) => onChange(Number(target.value) || undefined)}>
        <option value={0}>{none}</option>
        {Array.from({ length: latest }, (_, index) => latest - index).map((version) => (
          <option key={version} value={version}>
            Version {version}
          </option>
        ))}
      </Select>
    </Field>
  );
}
