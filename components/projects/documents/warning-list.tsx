import { TriangleAlert } from "lucide-react";
import { Disclosure } from "@/components/ui/disclosure";
import { Link } from "@/components/ui/link";
import { routes } from "@/lib/core/routes";
import { plural } from "@/lib/core/text";
import type { Warning } from "@/lib/tfw/types";

interface WarningListProps {
  project: string;
  warnings: Warning[];
  /** All warnings are about the file on screen, so its path is left out. */
  oneFile?: boolean;
}

/** What the parser could not read, each with a link to its line. */
export function WarningList({ project, warnings, oneFile }: WarningListProps) {
  return (
    <Disclosure
      icon={TriangleAlert}
      tone="warning"
      title={plural(warnings.length, "warning")}
      items={warnings}
    >
      {({ file, line, message }) => (
        <>
          <Link href={routes.file(project, file, line)} className="link mr-2 font-mono text-xs">
            {oneFile ? `Line ${line}` : `${file}:${line}`}
          </Link>
          <span className={oneFile ? "" : "block"}>{message}</span>
        </>
      )}
    </Disclosure>
  );
}
