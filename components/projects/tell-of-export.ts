import { toast } from "sonner";
import { api } from "@/components/core/hooks";
import { messageOf } from "@/lib/core/errors";
import { describeExport } from "@/lib/transfer/contracts";
import { inWords } from "@/lib/tfw/markdown/write";
import { plural } from "@/lib/core/text";

/** Says, while the zip downloads, what it holds besides the files and what it does not. It stays until closed. */
export async function tellOfExport(project: string): Promise<void> {
  try {
    const { archivedTasks, leftBehind } = await api.call(describeExport, { project });
    const archived = archivedTasks.count
      ? ` and a list of ${plural(archivedTasks.count, "archived task")}`
      : "";
    toast.info(`The zip holds the project’s files${archived}`, {
      id: "export",
      description: `It leaves behind ${inWords(leftBehind)}. A backup keeps those.`,
      duration: Infinity,
      closeButton: true,
    });
  } catch (error) {
    toast.error(messageOf(error));
  }
}
