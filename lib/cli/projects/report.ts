import { getReport } from "@/lib/projects/tasks/contracts";
import { printReport } from "../print-report";
import { remote } from "../remote";

export async function reportCommand({ project, json }: { project: string; json?: boolean }) {
  printReport(await remote().call(getReport, { project }), { json });
}
