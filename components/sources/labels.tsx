import { Copy, Flag, TriangleAlert } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { plural } from "@/lib/core/text";
import type { Source, SourceRow } from "@/lib/sources/contracts";
import { extensionOf } from "@/lib/sources/extract/formats";

const KINDS: Record<string, string> = {
  ".pdf": "PDF",
  ".docx": "Word",
  ".pptx": "PowerPoint",
  ".xlsx": "Excel",
  ".csv": "CSV",
  ".tsv": "TSV",
  ".html": "HTML",
  ".htm": "HTML",
  ".md": "Markdown",
  ".markdown": "Markdown",
};

export const kindOf = ({ url, file = "" }: Source) => KINDS[extensionOf(file)] ?? (url ? "Web" : "Text");

/** When it was published, if it says so, and else when it was read. The two must not be taken for each other. */
export const dateOf = ({ published, retrieved }: Pick<Source, "published" | "retrieved">) =>
  published ? `Published ${published}` : retrieved && `Retrieved ${retrieved}`;

/** What a reader should know before relying on a source. */
export function Marks({ source: { disputed, gaps = [], shadowed = [] } }: { source: Partial<SourceRow> }) {
  return (
    <>
      {disputed && (
        <Badge tone="danger" icon={Flag} title={disputed}>
          Disputed
        </Badge>
      )}
      {gaps.length > 0 && (
        <Badge tone="warning" icon={TriangleAlert} title={gaps.join("\n")}>
          {plural(gaps.length, "gap")}
        </Badge>
      )}
      {shadowed.length > 0 && (
        <Badge tone="warning" icon={Copy}>
          Number shared
        </Badge>
      )}
    </>
  );
}
