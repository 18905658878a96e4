import { MessageSquare } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Tooltip } from "@/components/ui/tooltip";
import { useShortcut } from "@/components/ui/use-shortcut";
import { useUrlState } from "@/components/ui/use-url-state";
import type { ThreadView } from "@/lib/team/comments/contracts";
import { plural } from "@/lib/core/text";
import { revealThread } from "./thread";

const lineOf = ({ place }: ThreadView) => place?.line ?? Number.MAX_SAFE_INTEGER;

/** Stays in the corner of a text, and goes through its open threads in reading order. */
export function ThreadStepper({ open }: { open: ThreadView[] }) {
  const [current] = useUrlState("thread", "");
  function next() {
    const ids = open.toSorted((a, b) => lineOf(a) - lineOf(b)).map(({ id }) => id);
    revealThread(ids[(ids.indexOf(current) + 1) % ids.length] ?? "");
  }
  useShortcut("n", "Next open thread", next);
  return (
    <div className="pointer-events-none sticky top-0 z-10 -mr-2 -mb-11 flex justify-end print:hidden">
      <Tooltip content="Next open thread" shortcut="n">
        <Button
          aria-label={plural(open.length, "open thread")}
          size="sm"
          icon={MessageSquare}
          onClick={next}
          className="pointer-events-auto"
        >
          {open.length}
        </Button>
      </Tooltip>
    </div>
  );
}
