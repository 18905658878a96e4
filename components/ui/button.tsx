import { LoaderCircle, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps } from "react";
import { cn } from "./cn";
import { Tooltip } from "./tooltip";

const VARIANTS = {
  primary: "border-black/10 bg-brand text-on-brand shadow-xs hover:brightness-95",
  secondary: "border-line-strong bg-raised text-fg shadow-xs hover:bg-hover",
  ghost: "border-transparent text-muted hover:bg-hover hover:text-fg aria-expanded:bg-hover",
  danger: "border-danger/30 bg-danger-soft text-danger hover:border-danger",
};

const SIZES = { sm: "h-7 px-2 text-xs [&>svg]:size-3.5", md: "h-8 px-3 text-sm", lg: "h-10 px-4 text-sm" };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
}

const classesOf = ({ variant = "secondary", size = "md" }: Look, className?: string) =>
  cn(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap transition-colors select-none disabled:pointer-events-none disabled:opacity-50",
    VARIANTS[variant],
    SIZES[size],
    className,
  );

export type ButtonProps = ComponentProps<"button"> & Look & { loading?: boolean };

export function Button({
  variant,
  size,
  icon: Icon,
  loading,
  disabled,
  className,
  children,
  ...props
}: ButtonProps) {
  return (
    <button
      type="button"
      disabled={disabled || loading}
      aria-busy={loading || undefined}
      className={classesOf({ variant, size }, className)}
      {...props}
    >
      {loading ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

/** A link that looks like a button. With `download` it bypasses the router. */
export function LinkButton({
  variant,
  size,
  icon: Icon,
  className,
  children,
  ...props
}: ComponentProps<"a"> & Look & { href: string }) {
  const Anchor = props.download ? "a" : Link;
  // A prefetch costs the server two requests, for a link that few will follow.
  const routing = props.download ? {} : { prefetch: false };
  return (
    <Anchor className={classesOf({ variant, size }, className)} {...routing} {...props}>
      {Icon && <Icon />}
      {children}
    </Anchor>
  );
}

type IconButtonProps = ButtonProps & { icon: LucideIcon; label: string; shortcut?: string };

export function IconButton({ label, shortcut, size = "sm", className, ...props }: IconButtonProps) {
  return (
    <Tooltip content={label} shortcut={shortcut}>
      <Button
        variant="ghost"
        size={size}
        aria-label={label}
        className={cn("aspect-square px-0 [&>svg]:size-4", className)}
        {...props}
      />
    </Tooltip>
  );
}
