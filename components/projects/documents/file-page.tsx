import { BookOpen, Code, FileText, History, Pencil } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useRef } from "react";
import { useOperation } from "@/components/core/hooks";
import { useCan } from "@/components/accounts/me";
import { FileMarkdown } from "@/components/research/evidence/cited-markdown";
import { ReferencesOf } from "@/components/research/hypotheses/references";
import { Commentable } from "@/components/team/comments/commentable";
import { EmptyState } from "@/components/ui/empty-state";
import { useProject } from "../use-project";
import { Discussion } from "@/components/team/comments/discussion";
import { CodeEditor } from "@/components/ui/code-editor";
import { Page } from "@/components/ui/page";
import { PageSkeleton } from "@/components/ui/page-skeleton";
import { QueryView } from "@/components/ui/query-view";
import { Tabs } from "@/components/ui/tabs";
import { useShortcut } from "@/components/ui/use-shortcut";
import { useUrlState } from "@/components/ui/use-url-state";
import { getFile, type ProjectFile } from "@/lib/projects/documents/contracts";
import { FileEditor } from "./edit/file-editor";
import { useFileDraft } from "./edit/use-file-draft";
import { FileHeader } from "./file-header";
import { FileHistory } from "./file-history";
import { languageOf } from "./kinds";
import { Outline } from "./outline";
import { RevisionNotice } from "./revision-notice";
import { WarningList } from "./warning-list";

const VIEWS = [
  { value: "read", label: "Read", icon: BookOpen },
  { value: "source", label: "Source", icon: Code },
  { value: "edit", label: "Edit", icon: Pencil },
  { value: "history", label: "History", icon: History },
] as const;

const useNumberParam = (name: string) =>
  Number(/^[1-9]\d{0,8}$/.exec(useSearchParams().get(name) ?? "")) || undefined;

export function FilePage({ path }: { path: string }) {
  const project = useProject().slug;
  const query = useOperation(getFile, { project, path, revision: useNumberParam("revision") });
  return (
    <QueryView query={query} loading={<PageSkeleton />}>
      {(file) => <FileViews project={project} file={file} />}
    </QueryView>
  );
}

function FileViews({ project, file }: { project: string; file: ProjectFile }) {
  const line = useNumberParam("line");
  const language = languageOf(file.path);
  const isCurrent = file.revision.number === file.latestRevision;
  const canEdit = useCan("editor") && isCurrent;
  const views = VIEWS.filter(
    ({ value }) => (value !== "read" || language === "markdown") && (value !== "edit" || canEdit),
  );
  const [draft] = useFileDraft(file);
  const notes = {
    read: {},
    source: {},
    edit: draft ? { label: "Edit (unsaved)" } : {},
    history: { count: file.latestRevision },
  };
  const first = language === "markdown" ? "read" : "source";
  const [view, setView] = useUrlState("view", first, {
    allowed: views.map(({ value }) => value),
    push: true,
  });
  useShortcut("e", "Edit this document", () => setView("edit"), { enabled: canEdit });
  useShortcut("h", "Show this document’s history", () => setView("history"));
  return (
    <Page className="gap-3">
      <FileHeader project={project} file={file} canEdit={canEdit} />
      <RevisionNotice project={project} file={file} />
      <Tabs
        label="View"
        value={view}
        onChange={setView}
        tabs={views.map((tab) => ({ ...tab, ...notes[tab.value] }))}
        listClassName="print:hidden"
        panelClassName="flex flex-col gap-4 outline-none"
      >
        {isCurrent && (view === "read" || view === "source") && (
          <WarningList oneFile project={project} warnings={file.warnings} />
        )}
        {view === "read" && <FileDocument project={project} file={file} line={line} />}
        {view === "source" && (
          <CodeEditor
            readOnly
            label="Source"
            value={file.text}
            language={language}
            line={line}
            className="h-[calc(100dvh-15rem)] min-h-64"
          />
        )}
        {view === "source" && !file.deletedAt && (
          <Discussion subject={{ project, path: file.path, revision: file.revision.number }} />
        )}
        {view === "edit" && (
          <FileEditor project={project} file={file} line={line} onDone={() => setView(first)} />
        )}
        {view === "history" && <FileHistory project={project} file={file} />}
      </Tabs>
    </Page>
  );
}

function FileDocument({ project, file, line }: { project: string; file: ProjectFile; line?: number }) {
  const article = useRef<HTMLElement>(null);
  if (!file.text.trim()) return <EmptyState icon={FileText} title="This document is empty" />;
  const content = <FileMarkdown text={file.text} file={{ project, path: file.path }} line={line} />;
  return (
    <div className="flex items-start gap-8">
      <article ref={article} className="min-w-0 grow pb-16">
        <ReferencesOf path={file.path}>
          {file.deletedAt ? (
            content
          ) : (
            <Commentable
              subject={{ project, path: file.path, revision: file.revision.number }}
              text={file.text}
            >
              {content}
            </Commentable>
          )}
        </ReferencesOf>
      </article>
      <Outline of={article} version={file.revision.id} />
    </div>
  );
}
