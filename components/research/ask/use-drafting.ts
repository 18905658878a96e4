import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { api } from "@/components/core/hooks";
import { draftFraming } from "@/lib/runs/framing/contracts";
import { fileIdsOf, type Asking, type Question } from "./use-question";

type Spent = NonNullable<Question["spent"]>;

const sumOf = (a: Spent, b: Spent = { tokens: 0, cost: 0 }): Spent => ({
  tokens: a.tokens + b.tokens,
  cost: a.cost === null || b.cost === null ? null : a.cost + b.cost,
});

/** Has a model draft the framing. However that ends, the form opens. */
export function useDrafting(project: string, asking: Asking, onError: (error: Error) => void) {
  const { question, changeIfKept } = asking;
  const stopper = useRef<AbortController>(undefined);
  const { mutate, isPending } = useMutation({
    async mutationFn(model: string) {
      const { signal } = (stopper.current = new AbortController());
      const input = { project, model, question: question.text, files: fileIdsOf(question) };
      const noDraft = (cause: string) => `${model} wrote no draft. ${cause}`;
      try {
        const { lists, problem, ...spent } = await api.call(draftFraming, input, signal);
        changeIfKept((latest) => ({
          showsFraming: true,
          spent: sumOf(spent, latest.spent),
          problem: problem ? noDraft(problem) : undefined,
          ...(lists && { drafted: { model, lists } }),
        }));
      } catch (error) {
        const problem = signal.aborted ? undefined : noDraft((error as Error).message);
        changeIfKept({ showsFraming: true, problem });
        onError(error as Error);
      }
    },
  });
  return { start: mutate, isPending, stop: () => stopper.current?.abort() };
}
