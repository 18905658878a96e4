import { useOperation } from "@/components/core/hooks";
import { useProject } from "@/components/projects/use-project";
import { Choice } from "@/components/ui/choice";
import { getTask } from "@/lib/projects/tasks/contracts";

/** The phases that a review of this task can be limited to. Without a task there are none. */
export function usePhases(task: string | undefined): string[] {
  const input = { project: useProject().slug, task: task ?? "" };
  const { data } = useOperation(getTask, input, { enabled: Boolean(task) });
  return data?.phases.flatMap(({ id }) => id ?? []) ?? [];
}

interface PhaseChoiceProps {
  phases: string[];
  value?: string;
  onChange: (phase: string) => void;
}

export function PhaseChoice({ phases, value = "", onChange }: PhaseChoiceProps) {
  if (!phases.length) return null;
  const options = { "": "The whole task", ...Object.fromEntries(phases.map((id) => [id, id])) };
  return (
    <div className="w-40 shrink-0">
      <Choice<string> label="Phase" options={options} value={value} onChange={onChange} />
    </div>
  );
}
