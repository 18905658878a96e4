import type { LucideIcon } from "lucide-react";
import { Tabs as Primitive } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { reveal, useCurrentHref } from "./current-link";
import { Link } from "./link";

const LIST =
  "flex shrink-0 gap-1 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] [scrollbar-width:none]";
const TAB =
  "flex h-9 items-center gap-1.5 border-b-2 border-transparent px-2 font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-fg aria-selected:border-brand aria-selected:text-fg aria-[current]:border-brand aria-[current]:text-fg";

interface Tab {
  label: ReactNode;
  icon?: LucideIcon;
  count?: number;
}

const contentOf = ({ label, icon: Icon, count }: Tab) => (
  <>
    {Icon && <Icon className="size-3.5" />}
    {label}
    {count !== undefined && (
      <span className="rounded-full bg-hover px-1.5 text-2xs text-muted tabular-nums">{count}</span>
    )}
  </>
);

interface TabsProps<Value extends string> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  tabs: readonly (Tab & { value: Value })[];
  className?: string;
  listClassName?: string;
  panelClassName?: string;
  /** The selected tab's panel. */
  children: ReactNode;
}

export function Tabs<Value extends string>({
  label,
  value,
  onChange,
  tabs,
  className,
  listClassName,
  panelClassName,
  children,
}: TabsProps<Value>) {
  return (
    <Primitive.Root
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className={cn("flex min-w-0 flex-col", className)}
    >
      <Primitive.List aria-label={label} className={cn(LIST, listClassName)}>
        {tabs.map((tab) => (
          <Primitive.Trigger key={tab.value} value={tab.value} className={TAB}>
            {contentOf(tab)}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      <Primitive.Content value={value} className={cn("min-h-0 grow pt-4", panelClassName)}>
        {children}
      </Primitive.Content>
    </Primitive.Root>
  );
}

/** Tabs that are pages. */
export function LinkTabs({
  label,
  tabs,
  className,
}: {
  label: string;
  tabs: readonly (Tab & { href: string })[];
  className?: string;
}) {
  const current = useCurrentHref(tabs.map((tab) => tab.href));
  return (
    <nav aria-label={label} className={cn(LIST, className)}>
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          ref={tab.href === current ? reveal : undefined}
          href={tab.href}
          aria-current={tab.href === current ? "page" : undefined}
          className={TAB}
        >
          {contentOf(tab)}
        </Link>
      ))}
    </nav>
  );
}
