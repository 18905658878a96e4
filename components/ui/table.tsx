"use client";

import type { ComponentProps } from "react";
import { cn } from "./cn";

/** A sticky head follows the nearest scrolling ancestor, so the table may scroll only while it is too wide. */
function markWhileItFits(box: HTMLDivElement) {
  const observer = new ResizeObserver(() =>
    box.toggleAttribute("data-fits", box.scrollWidth <= box.clientWidth),
  );
  for (const element of [box, ...box.children]) observer.observe(element);
  return () => observer.disconnect();
}

/** Takes a `Head` and plain `tbody`s. The head stays in view, unless the table is too wide and scrolls sideways. */
export function Table({ label, className, ...props }: ComponentProps<"table"> & { label: string }) {
  return (
    <div
      ref={markWhileItFits}
      tabIndex={0}
      role="group"
      aria-label={label}
      className="relative isolate min-w-0 overflow-x-auto rounded-lg border bg-surface data-fits:overflow-clip"
    >
      <table
        aria-label={label}
        className={cn(
          "w-full text-left [&_tbody_tr]:border-t [&_thead+*>:first-child]:border-t-0 [&_tbody_*]:scroll-mt-12",
          className,
        )}
        {...props}
      />
    </div>
  );
}

/** A table's head: a column for each of `titles`, and then the children. */
export const Head = ({
  titles = [],
  children,
  ...props
}: ComponentProps<"thead"> & { titles?: string[] }) => (
  <thead {...props}>
    <tr>
      {titles.map((title) => (
        <Th key={title}>{title}</Th>
      ))}
      {children}
    </tr>
  </thead>
);

export function Tr({ className, ...props }: ComponentProps<"tr">) {
  return <tr className={cn("relative focus-within:bg-subtle hover:bg-subtle", className)} {...props} />;
}

export function Th({ numeric, className, ...props }: ComponentProps<"th"> & { numeric?: boolean }) {
  return (
    <th
      scope="col"
      className={cn(
        "sticky top-0 z-20 h-8 bg-subtle px-3 text-xs font-medium whitespace-nowrap text-muted shadow-[inset_0_-1px_var(--color-line)] print:static",
        numeric && "text-right",
        className,
      )}
      {...props}
    />
  );
}

export function Td({ numeric, className, ...props }: ComponentProps<"td"> & { numeric?: boolean }) {
  return (
    <td
      className={cn("px-3 py-2", numeric && "text-right whitespace-nowrap tabular-nums", className)}
      {...props}
    />
  );
}

export const NumericHeads = ({ titles }: { titles: string[] }) =>
  titles.map((title) => (
    <Th key={title} numeric>
      {title}
    </Th>
  ));
