import { DiffView } from "@/components/ui/diff-view";
import { baseName } from "@/lib/projects/documents/path-rules";

/** What a change would do to each file. */
export const FileDiffs = ({ files }: { files: { path: string; before: string; after: string }[] }) =>
  files.map(({ path, before, after }) => (
    <DiffView key={path} before={before} after={after} afterLabel={baseName(path)} />
  ));
