"use client";

import { useMutation } from "@tanstack/react-query";
import { useMemo } from "react";
import { toast } from "sonner";
import { api } from "@/components/api/hooks";
import { useMe } from "@/components/people/me";
import { useTask } from "@/components/tasks/use-task";
import { useStored } from "@/components/ui/use-stored";
import type { OutputOf } from "@/lib/api/contract";
import { previewSpace, type getSpace, type SpaceEdit } from "@/lib/space/contracts";

export interface SpaceAddress {
  project: string;
  task: string;
  iteration: number;
}

type Unsaved = OutputOf<typeof previewSpace> & { edits: SpaceEdit[]; version: string };

export type SpaceDraft = ReturnType<typeof useSpaceDraft>;

/**
 * Edits that are not saved yet, which outlast a reload or a visit to another page. The server applies each to
 * the Markdown, so what is shown is what will be read.
 */
export function useSpaceDraft(address: SpaceAddress, saved: OutputOf<typeof getSpace>) {
  const [stored, store] = useStored(`space:${useMe().id}:${useTask().id}:${address.iteration}`);
  const unsaved = useMemo(() => (stored ? (JSON.parse(stored) as Unsaved) : undefined), [stored]);

  const { edits = [], version = saved.version, space = saved, files = [] } = unsaved ?? {};

  const change = useMutation({
    async mutationFn(edits: SpaceEdit[]) {
      const preview = edits.length ? await api.call(previewSpace, { ...address, edits, version }) : undefined;
      store(preview ? JSON.stringify({ ...preview, edits, version } satisfies Unsaved) : null);
    },
  });
  const attempt = (edits: SpaceEdit[]) =>
    change.isPending || change.mutate(edits, { onError: ({ message }) => toast.error(message) });

  return {
    space,
    files,
    toSave: { ...address, edits, version },
    /** For a dialog, which shows the error if this rejects. */
    submit: (edit: SpaceEdit) => change.mutateAsync([...edits, edit]),
    apply: (edit: SpaceEdit) => attempt([...edits, edit]),
    undo: () => attempt(edits.slice(0, -1)),
    discard: () => store(null),
  };
}
