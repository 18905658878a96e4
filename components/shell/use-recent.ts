import { useMemo } from "react";
import { z } from "zod";
import { useMe } from "@/components/accounts/me";
import { useStored } from "@/components/ui/use-stored";

const KEPT = 12;
const visitsSchema = z.array(
  z.object({ href: z.string().startsWith("/p/"), label: z.string(), hint: z.string() }),
);
type Visit = z.infer<typeof visitsSchema>[number];

function parse(stored: string | null): Visit[] {
  try {
    return visitsSchema.parse(JSON.parse(stored ?? "[]"));
  } catch {
    return [];
  }
}

/** The tasks, files, runs and swarms that this person opened last, newest first. */
export function useRecent() {
  const [stored, store] = useStored(`recent:${useMe().id}`);
  const recent = useMemo(() => parse(stored), [stored]);
  const remember = (visit: Visit) =>
    store(JSON.stringify([visit, ...recent.filter(({ href }) => href !== visit.href)].slice(0, KEPT)));
  return { recent, remember };
}
