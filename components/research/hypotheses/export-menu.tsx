import { Download, FileSpreadsheet, FileText, Printer } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { urlOf } from "@/lib/core/api/client";
import { exportHypotheses, type Filters } from "@/lib/research/hypotheses/contracts";
import { routes } from "@/lib/core/routes";

export function ExportMenu({ filters }: { filters: Filters }) {
  const { project, ...rest } = filters;
  const query = new URLSearchParams(
    Object.entries(rest)
      .map(([name, value]) => [name, String(value ?? "")])
      .filter(([, value]) => value),
  );
  return (
    <Menu trigger={<Button icon={Download}>Export</Button>}>
      <MenuItem icon={FileSpreadsheet} download href={urlOf(exportHypotheses, { ...filters, format: "csv" })}>
        CSV for a spreadsheet
      </MenuItem>
      <MenuItem icon={FileText} download href={urlOf(exportHypotheses, { ...filters, format: "markdown" })}>
        Markdown report
      </MenuItem>
      {filters.task ? (
        <MenuItem icon={Printer} href={routes.brief(project, filters.task)}>
          Brief, to print or send
        </MenuItem>
      ) : (
        <MenuItem icon={Printer} href={`${routes.hypotheses(project)}/report?${query}`}>
          Printable report
        </MenuItem>
      )}
    </Menu>
  );
}
