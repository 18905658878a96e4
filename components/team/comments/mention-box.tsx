import { useId, useRef, useState, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import { useOperation } from "@/components/core/hooks";
import { Avatar } from "@/components/ui/avatar";
import { Textarea } from "@/components/ui/input";
import { keepInView } from "@/components/ui/keep-in-view";
import { getProjectAccess, type Member } from "@/lib/accounts/contracts";
import { useLastingFocus } from "./focus";

const NOBODY: Member[] = [];
const MOST_OFFERED = 6;

export const usePeople = (project: string) =>
  useOperation(getProjectAccess, { project }).data?.people ?? NOBODY;

interface MentionBoxProps {
  project: string;
  /** A box that replaces one of the same name takes over its focus. */
  name: string;
  label: string;
  placeholder?: string;
  value: string;
  onChange: (value: string) => void;
  autoFocus?: boolean;
  readOnly?: boolean;
}

/** A text box that offers the project's people after an @. */
export function MentionBox({ project, name, label, value, onChange, ...props }: MentionBoxProps) {
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  useLastingFocus(box, name);
  const [caret, setCaret] = useState(0);
  const [index, setIndex] = useState(0);
  const begun = /(?<![\p{L}\p{N}])@((?! )[^@\n]{0,40})$/u.exec(value.slice(0, caret))?.[1];
  const offered = usePeople(project)
    .filter(({ name }) => begun !== undefined && ` ${name.toLowerCase()}`.includes(` ${begun.toLowerCase()}`))
    .slice(0, MOST_OFFERED);

  function mention({ name }: Member) {
    const head = `${value.slice(0, caret - (begun?.length ?? 0))}${name} `;
    flushSync(() => onChange(head + value.slice(caret)));
    box.current?.setSelectionRange(head.length, head.length);
    setCaret(0);
  }

  function onKeyDown(event: KeyboardEvent) {
    const current = offered[index];
    if (!current || event.metaKey || event.ctrlKey || event.nativeEvent.isComposing) return;
    if (event.key === "ArrowDown") setIndex((index + 1) % offered.length);
    else if (event.key === "ArrowUp") setIndex((index + offered.length - 1) % offered.length);
    else if (event.key === "Enter" || event.key === "Tab") mention(current);
    else if (event.key === "Escape") setCaret(0);
    else return;
    event.preventDefault();
  }

  return (
    <div className="flex min-w-0 flex-col gap-1">
      <Textarea
        ref={box}
        aria-label={label}
        aria-autocomplete="list"
        aria-activedescendant={offered[index] && `${id}-${index}`}
        aria-controls={offered.length ? id : undefined}
        placeholder={label}
        {...props}
        value={value}
        onChange={({ target }) => {
          onChange(target.value);
          setCaret(target.selectionStart);
          setIndex(0);
        }}
        onKeyDown={onKeyDown}
        onBlur={() => setCaret(0)}
        className="max-h-48 min-h-8 resize-none"
      />
      {offered.length > 0 && (
        <div
          ref={keepInView}
          id={id}
          role="listbox"
          aria-label="People"
          className="flex scroll-mb-12 flex-wrap gap-1"
        >
          {offered.map((person, at) => (
            <div
              key={person.id}
              id={`${id}-${at}`}
              role="option"
              aria-selected={at === index}
              onPointerDown={(event) => event.preventDefault()}
              onClick={() => mention(person)}
              className="flex h-7 cursor-pointer items-center gap-1.5 rounded-md border bg-surface pr-2 pl-1 aria-selected:border-accent aria-selected:bg-accent-soft"
            >
              <Avatar name={person.name} />
              {person.name}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
