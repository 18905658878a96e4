import { Bug } from "lucide-react";
import { useAction } from "@/components/core/hooks";
import { useTaskSearch } from "@/components/projects/tasks/task-select";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/page";
import { QueryView } from "@/components/ui/query-view";
import { toggled } from "@/components/ui/toggled";
import { Checkbox } from "@/components/ui/toggles";
import { addPlantedTasks } from "@/lib/experiments/contracts";

interface TasksSectionProps {
  project: string;
  tasks: string[];
  onChange: (tasks: string[]) => void;
}

export function TasksSection({ project, tasks, onChange }: TasksSectionProps) {
  const { query, searchBox } = useTaskSearch(project);
  const plant = useAction(addPlantedTasks, {
    onSuccess: (added) => tasks.length || onChange(added.tasks.slice(0, 1)),
  });
  // A chosen task stays on the list when a search no longer finds it.
  const chosenElsewhere = (found: { key: string }[]) =>
    tasks.filter((key) => !found.some((task) => task.key === key)).map((key) => ({ key, title: "" }));
  return (
    <Section
      title={tasks.length ? `Tasks: ${tasks.length} chosen` : "Tasks"}
      description="With one task, the result is about that task. With several, each counts once. Their files are not touched."
      actions={searchBox}
    >
      <QueryView query={query} empty={<p className="rounded-lg border p-3 text-muted">No task was found.</p>}>
        {({ items }) => (
          <div className="flex max-h-72 flex-col gap-2 overflow-y-auto rounded-lg border p-3">
            {[...chosenElsewhere(items), ...items].map(({ key, title }) => (
              <Checkbox
                key={key}
                label={
                  <>
                    <span className="font-medium">{key}</span> {title}
                  </>
                }
                checked={tasks.includes(key)}
                onChange={(checked) => onChange(toggled(tasks, key, checked))}
              />
            ))}
          </div>
        )}
      </QueryView>
      <Button
        size="sm"
        icon={Bug}
        className="self-start"
        loading={plant.isPending}
        onClick={() => plant.mutate({ project })}
      >
        Add three example tasks with planted flaws
      </Button>
    </Section>
  );
}
