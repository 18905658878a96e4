import { useOperation } from "@/components/core/hooks";
import { getFile } from "@/lib/projects/documents/contracts";

/** Revision 0 is the empty text that came before the first. */
export function useRevisionText(project: string, path: string, revision: number) {
  const query = useOperation(
    getFile,
    { project, path, revision },
    { enabled: revision > 0, staleTime: Infinity },
  );
  return { ...query, data: revision > 0 ? query.data?.text : "" };
}
