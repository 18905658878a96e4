import { useState, type ReactNode } from "react";
import { Choice } from "@/components/ui/choice";
import { cn } from "@/components/ui/cn";
import { Field } from "@/components/ui/field";
import { SuggestInput } from "@/components/ui/input";
import { InputField, TextareaField } from "@/components/ui/input-field";
import { getIn, type FieldPath } from "@/lib/swarms/edits";
import { isSame } from "@/lib/swarms/values";
import { useDesign } from "../design-context";

interface FieldProps {
  /** Where in the swarm the value is. */
  path: FieldPath;
  label: string;
  hint?: ReactNode;
  aside?: ReactNode;
  placeholder?: string;
}

function useField<Value>(path: FieldPath) {
  const { swarm, faults, strict, set } = useDesign();
  const value = getIn(swarm, path) as Value | undefined;
  const fault = faults.find((candidate) => path.every((step, index) => candidate.path[index] === step));
  const subject = fault && fault.path.length > path.length ? `“${getIn(swarm, fault.path)}”` : "It";
  return {
    value,
    error: fault && (strict || value !== "") ? `${subject} ${fault.complaint}.` : undefined,
    set: (next: Value | undefined, typing = true) => set(path, next, { typing }),
  };
}

/** Keeps what was typed on screen, such as a trailing blank line, for as long as it means the stored value. */
function useTyped<Value>(stored: Value, parse: (text: string) => Value, format: (value: Value) => string) {
  const [typed, setTyped] = useState(() => format(stored));
  return [isSame(parse(typed), stored) ? typed : format(stored), setTyped] as const;
}

type TextFieldProps = FieldProps & { optional?: boolean; multiline?: boolean; suggestions?: string[] };

export function TextField({ path, optional, multiline, placeholder, suggestions, ...field }: TextFieldProps) {
  const { value = "", error, set } = useField<string>(path);
  const type = (text: string) => set(optional && !text ? undefined : text);
  if (suggestions)
    return (
      <Field {...field} error={error}>
        <SuggestInput
          {...{ value, placeholder, suggestions }}
          onChange={({ target }) => type(target.value)}
        />
      </Field>
    );
  const props = { ...field, value, error, placeholder, onChange: type };
  return multiline ? <TextareaField {...props} /> : <InputField {...props} autoComplete="off" />;
}

const parseLines = (text: string) =>
  text.split("\n").flatMap((line) => line.replace(/^\s*[-*] (\[[ x]\] )?/, "").trim() || []);

interface LinesFieldProps extends FieldProps {
  /** Whatever is typed is taken in capitals. */
  capitals?: boolean;
  /** In place of setting the field. */
  onChange?: (lines: string[]) => void;
}

/** A list, one entry to a line. */
export function LinesField({ path, capitals, onChange, ...field }: LinesFieldProps) {
  const parse = (typed: string) => parseLines(capitals ? typed.toUpperCase() : typed);
  const { value = [], error, set } = useField<string[]>(path);
  const [text, setText] = useTyped(value, parse, (lines) => lines.join("\n"));
  return (
    <TextareaField
      aside="One to a line"
      {...field}
      error={error}
      className={cn("min-h-14", capitals && "uppercase placeholder:normal-case")}
      value={text}
      onChange={(typed) => {
        const lines = parse(typed);
        setText(typed);
        if (onChange) onChange(lines);
        else set(lines.length ? lines : undefined);
      }}
    />
  );
}

/** Text that is no number stays text, which is a fault. A number input would report it as empty, and lift the limit. */
function parseNumber(typed: string): number | string | undefined {
  const text = typed.trim();
  return /^-?(\d+\.?\d*|\.\d+)$/.test(text) && Number.isFinite(Number(text))
    ? Number(text)
    : text || undefined;
}

export function NumberField({ path, ...field }: FieldProps) {
  const { value, error, set } = useField<number | string>(path);
  const [text, setText] = useTyped(value, parseNumber, (number) => `${number ?? ""}`);
  return (
    <InputField
      {...field}
      error={error}
      inputMode="decimal"
      autoComplete="off"
      value={text}
      onChange={(typed) => {
        setText(typed);
        set(parseNumber(typed));
      }}
    />
  );
}

/** The option "" leaves the field unset. */
export function ChoiceField({ path, options, ...field }: FieldProps & { options: Record<string, string> }) {
  const { value = "", set } = useField<string>(path);
  return (
    <Choice {...field} options={options} value={value} onChange={(next) => set(next || undefined, false)} />
  );
}

export function FieldGroup({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section aria-label={title} className="flex flex-col gap-3.5 not-first:border-t not-first:pt-4">
      <div className="flex items-center justify-between gap-2">
        <h2 className="text-xs font-semibold tracking-wide text-muted uppercase">{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

export const FieldRow = ({ children }: { children: ReactNode }) => (
  <div className="grid gap-3.5 sm:grid-cols-2">{children}</div>
);

export function CheckGroup({ label, hint, children }: { label: string; hint: string; children: ReactNode }) {
  return (
    <fieldset>
      <legend className="mb-1.5 font-medium">{label}</legend>
      <div className="flex flex-wrap gap-x-5 gap-y-2">{children}</div>
      <p className="mt-1.5 text-xs text-faint">{hint}</p>
    </fieldset>
  );
}
