import { Dialog } from "@/components/ui/dialog";
import { Kbd } from "@/components/ui/kbd";
import { useActiveShortcuts } from "@/components/ui/use-shortcut";

export function ShortcutHelp({ onClose }: { onClose: () => void }) {
  const active = useActiveShortcuts();
  // Of two with the same keys, the later one is in force.
  const keysOf = (everywhere: boolean) => [
    ...new Map(
      active.flatMap((each) =>
        each.keys && each.everywhere === everywhere ? [[each.keys, each.label]] : [],
      ),
    ),
  ];
  const isJump = ([keys]: [string, string]) => keys.startsWith("g ");
  const groups = {
    "On this page": keysOf(false),
    "Go to": keysOf(true).filter(isJump),
    Everywhere: keysOf(true).filter((shortcut) => !isJump(shortcut)),
  };
  return (
    <Dialog open onOpenChange={onClose} title="Keyboard shortcuts" size="lg">
      <div className="grid gap-x-10 gap-y-4 sm:grid-cols-2 sm:grid-rows-[auto_1fr]">
        {Object.entries(groups).map(([title, shortcuts]) => (
          <section key={title} className="sm:even:row-span-2">
            <h3 className="mb-1 text-xs font-medium text-faint">{title}</h3>
            <dl>
              {shortcuts.map(([keys, label]) => (
                <div key={keys} className="flex min-h-7 items-center justify-between gap-4">
                  <dt>{label}</dt>
                  <dd className="flex">
                    <Kbd keys={keys} />
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
