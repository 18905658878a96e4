import type { ReactNode } from "react";

/** The heading and body of a page outside the shell. */
export function AuthCard({
  title,
  intro,
  children,
}: {
  title: string;
  intro?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <div className="flex flex-col gap-5 rounded-xl border bg-surface p-6 shadow-xs">
      <div>
        <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
        {intro && <p className="mt-1 wrap-anywhere text-muted">{intro}</p>}
      </div>
      {children}
    </div>
  );
}
