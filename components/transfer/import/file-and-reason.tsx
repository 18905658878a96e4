import type { Skipped } from "@/lib/transfer/import/selection";

export const FileAndReason = ({ path, reason }: Skipped) => (
  <div className="min-w-0">
    <p className="font-mono text-xs">{path}</p>
    <p className="text-muted first-letter:uppercase">{reason}</p>
  </div>
);
