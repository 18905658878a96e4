import { useMutation, useMutationState, useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import { api, useAction } from "@/components/core/hooks";
import { useProject } from "../use-project";
import { isAppError } from "@/lib/core/errors";
import { archiveTask, updateTask } from "@/lib/projects/tasks/contracts";

export interface Move {
  key: string;
  status: string;
  reason?: string;
  outcome?: string;
}

export const movesIn = (project: string) => ["moveTask", project];

/** The field that a refused move lacks, if that is why it was refused. MovePrompt asks for it. */
export function missingField(error: unknown) {
  const { needsReason, needsOutcome } = Object(isAppError(error, "invalid") && error.details);
  return needsReason ? "reason" : needsOutcome ? "outcome" : undefined;
}

/** Moves go to the server one by one, and each stays pending until the screen shows its result. */
export function useMoveTask() {
  const { slug } = useProject();
  const queries = useQueryClient();
  return useMutation({
    mutationKey: movesIn(slug),
    scope: { id: "moveTask" },
    mutationFn: ({ key, ...move }: Move) =>
      api.call(updateTask, { project: slug, task: key, requireOutcome: true, ...move }),
    onError: (error, { key }) =>
      missingField(error) || toast.error(`${key} was not moved`, { description: error.message }),
    onSettled: () => queries.invalidateQueries(),
  }).mutate;
}

/** The status that each task is on its way to, by key. */
export function usePendingMoves(): Map<string, string> {
  const moves = useMutationState({
    filters: { mutationKey: movesIn(useProject().slug), status: "pending" },
    select: ({ state }) => state.variables as Move,
  });
  return new Map(moves.map(({ key, status }) => [key, status]));
}

export function useArchiveTask() {
  const { slug } = useProject();
  const action = useAction(archiveTask, {
    onSuccess: (_, input) => {
      const undo = (): void => action.mutate({ ...input, archived: !input.archived });
      toast(`${input.archived ? "Archived" : "Restored"} ${input.task}`, {
        action: input.archived ? { label: "Undo", onClick: undo } : undefined,
      });
    },
  });
  return (task: string, archived: boolean) => action.mutate({ project: slug, task, archived });
}
