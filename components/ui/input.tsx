import { ChevronDown, Search } from "lucide-react";
import { useId, type ComponentProps } from "react";
import { cn } from "./cn";
import { useFieldControl } from "./field";

// Phones zoom in on a control whose text is under 16px.
const CONTROL =
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-fg placeholder:text-faint focus-visible:-outline-offset-1 disabled:opacity-60 aria-invalid:border-danger pointer-coarse:text-[16px]";

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input {...useFieldControl()} className={cn(CONTROL, "h-8", className)} {...props} />;
}

export function SearchInput({ className, ...props }: ComponentProps<"input">) {
  return (
    <div className={cn("relative", className)}>
      <Search className="pointer-events-none absolute top-2 left-2 text-faint" />
      <Input type="search" aria-label={props.placeholder} className="pl-8" {...props} />
    </div>
  );
}

type SuggestInputProps = ComponentProps<"input"> & {
  suggestions: (string | { value: string; label: string })[];
};

/** Offers some values, and takes any other. */
export function SuggestInput({ suggestions, ...props }: SuggestInputProps) {
  const list = useId();
  const options = suggestions.map((one) => (typeof one === "string" ? { value: one } : one));
  return (
    <>
      <Input list={list} autoComplete="off" spellCheck={false} {...props} />
      <datalist id={list}>
        {options.map((option) => (
          <option key={option.value} {...option} />
        ))}
      </datalist>
    </>
  );
}

/** Grows with its text. */
export function Textarea({ className, ...props }: ComponentProps<"textarea">) {
  return (
    <textarea
      {...useFieldControl()}
      className={cn(CONTROL, "field-sizing-content max-h-[60vh] min-h-20 py-1.5", className)}
      {...props}
    />
  );
}

/** The platform's own control, which works best on phones and with assistive software. */
export function Select({ className, ...props }: ComponentProps<"select">) {
  return (
    <div className={cn("relative h-8 min-w-0", className)}>
      <select
        {...useFieldControl()}
        className={cn(CONTROL, "h-full appearance-none truncate pr-7")}
        {...props}
      />
      <ChevronDown className="pointer-events-none absolute top-1/2 right-2 size-3.5 -translate-y-1/2 text-faint" />
    </div>
  );
}
