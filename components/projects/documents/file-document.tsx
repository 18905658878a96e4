"use client";

import { FileText } from "lucide-react";
import { useRef } from "react";
import { ReferencesOf } from "@/components/research/hypotheses/references";
import { Markdown } from "@/components/markdown/markdown";
import { Commentable } from "@/components/team/comments/commentable";
import { EmptyState } from "@/components/ui/empty-state";
import type { ProjectFile } from "@/lib/projects/documents/contracts";
import { Outline } from "./outline";

export function FileDocument({ project, file, line }: { project: string; file: ProjectFile; line?: number }) {
  const article = useRef<HTMLElement>(null);
  if (!file.text.trim()) return <EmptyState icon={FileText} title="This document is empty" />;
  const content = <Markdown text={file.text} file={{ project, path: file.path }} line={line} />;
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
