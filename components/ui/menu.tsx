import { Check, type LucideIcon } from "lucide-react";
import Link from "next/link";
import { DropdownMenu as Primitive } from "radix-ui";
import { useState, type ReactElement, type ReactNode } from "react";
import { cn } from "./cn";
import { Kbd } from "./kbd";
import { useShortcut } from "./use-shortcut";

const ITEM =
  "flex min-h-8 cursor-default items-center gap-2 rounded-md px-2 outline-none select-none data-disabled:opacity-50 data-highlighted:bg-hover";

interface MenuProps extends Primitive.DropdownMenuContentProps {
  trigger: ReactElement;
  /** Opens it from anywhere on the page. */
  shortcut?: { keys: string; label: string };
}

export function Menu({ trigger, shortcut, className, ...props }: MenuProps) {
  const [open, setOpen] = useState(false);
  useShortcut(shortcut?.keys ?? null, shortcut?.label ?? "", () => setOpen(true), {
    enabled: Boolean(shortcut),
  });
  return (
    <Primitive.Root modal={false} open={open} onOpenChange={setOpen}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className={cn(
            "floating max-h-(--radix-dropdown-menu-content-available-height) max-w-80 min-w-48 overflow-y-auto p-1",
            className,
          )}
          {...props}
        />
      </Primitive.Portal>
    </Primitive.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  href?: string;
  download?: boolean;
  onSelect?: () => void;
  shortcut?: string;
  danger?: boolean;
  disabled?: boolean;
  children: ReactNode;
}

/** The item is about to go, so a dialog that it opens must find the menu's button to give focus back to. */
function focusTrigger({ target }: Event) {
  const id = (target as Element).closest("[role=menu]")?.getAttribute("aria-labelledby");
  if (id) document.getElementById(id)?.focus();
}

export function MenuItem({
  icon: Icon,
  href,
  download,
  onSelect,
  shortcut,
  danger,
  children,
  ...props
}: MenuItemProps) {
  const Anchor = download ? "a" : Link;
  const content = (
    <>
      {Icon && <Icon className={cn(!danger && "text-faint")} />}
      <span className="grow truncate">{children}</span>
      {shortcut && <Kbd keys={shortcut} />}
    </>
  );
  return (
    <Primitive.Item
      asChild={Boolean(href)}
      className={cn(ITEM, danger && "text-danger")}
      onSelect={
        onSelect &&
        ((event) => {
          focusTrigger(event);
          onSelect();
        })
      }
      {...props}
    >
      {href ? (
        <Anchor href={href} download={download}>
          {content}
        </Anchor>
      ) : (
        content
      )}
    </Primitive.Item>
  );
}

interface MenuCheckItemProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  /** For choosing several. */
  keepOpen?: boolean;
  children: ReactNode;
}

export function MenuCheckItem({ checked, onChange, keepOpen, children }: MenuCheckItemProps) {
  return (
    <Primitive.CheckboxItem
      checked={checked}
      onCheckedChange={onChange}
      onSelect={(event) => keepOpen && event.preventDefault()}
      className={ITEM}
    >
      {children}
      <Check className={cn("ml-auto", !checked && "invisible")} />
    </Primitive.CheckboxItem>
  );
}

export const MenuLabel = ({ children }: { children: ReactNode }) => (
  <Primitive.Label className="truncate px-2 py-1 text-xs text-faint">{children}</Primitive.Label>
);

export const MenuSeparator = () => <Primitive.Separator className="-mx-1 my-1 border-t" />;
