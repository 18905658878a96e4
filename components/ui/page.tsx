import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

const WIDTHS = { narrow: "max-w-3xl", wide: "max-w-7xl", full: "" };

/** A page's padding and rhythm. The shell's `main` scrolls; a page of panes takes `h-full` and scrolls those. */
export function Page({
  width = "wide",
  className,
  ...props
}: ComponentProps<"div"> & { width?: keyof typeof WIDTHS }) {
  return (
    <div
      className={cn("mx-auto flex w-full flex-col gap-5 p-4 md:px-8 md:py-6", WIDTHS[width], className)}
      {...props}
    />
  );
}

interface Headed {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
}

function Heading({ description, actions, className, children }: Omit<Headed, "title">) {
  return (
    <div className={cn("flex flex-wrap items-center justify-between gap-x-4 gap-y-2", className)}>
      <div className={cn("min-w-0 grow", description ? "basis-72" : "basis-32")}>
        {children}
        {description && <div className="mt-0.5 max-w-3xl text-muted">{description}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}

/** Its children, such as badges, stand beside the title. */
export function PageHeader({ title, children, ...props }: Headed) {
  return (
    <Heading {...props}>
      <div className="flex min-h-8 flex-wrap items-center gap-x-2.5 gap-y-1">
        <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
        {children}
      </div>
    </Heading>
  );
}

export function Section({ title, className, children, ...props }: Headed) {
  return (
    <section className={cn("flex min-w-0 flex-col gap-3", className)}>
      <Heading {...props}>
        <h2 className="text-base font-semibold">{title}</h2>
      </Heading>
      {children}
    </section>
  );
}

/** A bordered box; with a title, it has a header bar. It adds no padding of its own. */
export function Card({
  id,
  title,
  actions,
  className,
  children,
}: Partial<Omit<Headed, "description">> & { id?: string }) {
  return (
    <div id={id} className={cn("min-w-0 scroll-mt-4 rounded-lg border bg-surface", className)}>
      {title && (
        <div className="flex min-h-10 shrink-0 flex-wrap items-center gap-x-2 rounded-t-[inherit] border-b bg-subtle px-3 py-1">
          <h2 className="flex min-h-7 min-w-0 grow items-center gap-2 font-medium">{title}</h2>
          {actions}
        </div>
      )}
      {children}
    </div>
  );
}
