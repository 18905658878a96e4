"use client";

import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { describeEdit } from "@/lib/research/space/describe-edit";
import type { SpaceDraft } from "./use-space-draft";

/** The unsaved edits that no longer fit the space, each with buttons to resolve it. */
export function ClashList({ draft }: { draft: SpaceDraft }) {
  return (
    <ul aria-label="Edits that clash" className="flex max-h-[45dvh] flex-col gap-2 overflow-y-auto">
      {draft.clashes.map(({ edit: position, message, insist }) => {
        const edit = draft.edits[position];
        return (
          <li key={position}>
            <Callout
              tone="warning"
              title={edit && describeEdit(edit)}
              action={
                <>
                  {insist && (
                    <Button size="sm" onClick={() => draft.replace(position, insist)}>
                      Keep mine
                    </Button>
                  )}
                  <Button size="sm" onClick={() => draft.drop(position)}>
                    Drop this edit
                  </Button>
                </>
              }
            >
              The space has changed since. {message}
            </Callout>
          </li>
        );
      })}
    </ul>
  );
}
