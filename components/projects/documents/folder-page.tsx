import { FileText, Folder, FolderOpen } from "lucide-react";
import { usePages } from "@/components/core/hooks";
import { useCan } from "@/components/accounts/me";
import { TransferButtons } from "@/components/projects/transfer-buttons";
import { Link } from "@/components/ui/link";
import { useProject } from "../use-project";
import { EmptyState } from "@/components/ui/empty-state";
import { formatBytes } from "@/components/ui/format";
import { Page, PageHeader } from "@/components/ui/page";
import { LoadMore, QueryView } from "@/components/ui/query-view";
import { RelativeTime } from "@/components/ui/relative-time";
import { Head, Table, Td, Th, Tr } from "@/components/ui/table";
import { baseName } from "@/lib/projects/documents/path-rules";
import { listFolder } from "@/lib/projects/documents/contracts";
import { routes } from "@/lib/core/routes";
import { plural } from "@/lib/core/text";
import { NewFile } from "./new-file";
import { PathLinks } from "./path-links";

export function FolderPage({ path }: { path: string }) {
  const project = useProject().slug;
  const query = usePages(listFolder, { project, folder: path, limit: 200 });
  const canEdit = useCan("editor");
  return (
    <Page>
      <PageHeader
        title={baseName(path) || "Files"}
        description={path && <PathLinks project={project} path={path} />}
        actions={
          <>
            {!path && <TransferButtons project={project} />}
            {canEdit && <NewFile folder={path} />}
          </>
        }
      />
      <QueryView
        query={query}
        empty={
          <EmptyState icon={FolderOpen} title={path ? "Nothing is stored here" : "No files yet"}>
            A project keeps Markdown, YAML and text files. Source code and images stay in its repository.
          </EmptyState>
        }
      >
        {(entries) => (
          <Table label="Files">
            <Head>
              <Th className="w-full">Name</Th>
              <Th numeric>Size</Th>
              <Th numeric className="max-sm:hidden">
                Updated
              </Th>
            </Head>
            <tbody>
              {entries.map(({ name, isFolder, files, size, updatedAt }) => (
                <Tr key={`${isFolder}${name}`}>
                  <Td className="max-w-0">
                    <Link
                      href={routes.file(project, path ? `${path}/${name}` : name)}
                      className="stretched flex items-center gap-2"
                    >
                      {isFolder ? (
                        <Folder className="fill-hover text-muted" />
                      ) : (
                        <FileText className="text-faint" />
                      )}
                      <span className="truncate">{name}</span>
                    </Link>
                  </Td>
                  <Td numeric className="text-xs text-muted">
                    {isFolder ? plural(files, "file") : formatBytes(size)}
                  </Td>
                  <Td numeric className="text-xs text-faint max-sm:hidden">
                    <RelativeTime time={updatedAt} />
                  </Td>
                </Tr>
              ))}
            </tbody>
          </Table>
        )}
      </QueryView>
      <LoadMore query={query} />
    </Page>
  );
}
