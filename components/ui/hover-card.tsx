import { HoverCard as Primitive } from "radix-ui";
import type { ReactElement } from "react";
import { cn } from "./cn";

/** A preview of what a link leads to. Its children are mounted only while it is open. */
export function HoverCard({
  trigger,
  className,
  ...props
}: { trigger: ReactElement } & Primitive.HoverCardContentProps) {
  return (
    <Primitive.Root openDelay={250} closeDelay={100}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          align="start"
          sideOffset={6}
          collisionPadding={8}
          className={cn(
            "floating max-h-(--radix-popper-available-height) w-80 max-w-[calc(100vw-1rem)] overflow-y-auto p-3",
            className,
          )}
          {...props}
        />
      </Primitive.Portal>
    </Primitive.Root>
  );
}
