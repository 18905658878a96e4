import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { reveal } from "@/components/ui/current-link";
import { Link } from "@/components/ui/link";
import type { Destination } from "./navigation";

export const NAV_ROW =
  "flex h-8 shrink-0 items-center gap-2 rounded-md px-2 font-medium whitespace-nowrap text-muted -outline-offset-2 hover:bg-hover hover:text-fg pointer-coarse:h-10";

interface NavLinkProps {
  to: Destination;
  current: boolean;
  /** At the end of the row: a count. */
  children?: ReactNode;
}

export function NavLink({ to: { href, label, icon: Icon }, current, children }: NavLinkProps) {
  return (
    <Link
      ref={current ? reveal : undefined}
      href={href}
      aria-current={current ? "page" : undefined}
      className={cn(NAV_ROW, current && "bg-hover text-fg")}
    >
      <Icon className={cn(!current && "text-faint")} />
      <span className="grow truncate">{label}</span>
      {children}
    </Link>
  );
}
