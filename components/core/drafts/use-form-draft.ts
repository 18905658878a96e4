import { useDraft } from "./use-draft";

/** A form's fields as a draft. Only those that differ from `initial` are kept, so an untouched form leaves none. */
export function useFormDraft<Form extends object>(subject: string, label: string, initial: Form) {
  const [typed, setTyped] = useDraft<Partial<Form>>(subject, label);
  const change = (changed: Partial<Form>) =>
    setTyped((latest) => {
      const fields = Object.entries({ ...latest, ...changed }).filter(
        ([name, value]) => JSON.stringify(value) !== JSON.stringify(initial[name as keyof Form]),
      );
      return fields.length ? (Object.fromEntries(fields) as Partial<Form>) : undefined;
    });
  return [{ ...initial, ...typed }, change, () => setTyped(undefined)] as const;
}
