import { useState, type DragEvent } from "react";
import { usePages } from "@/components/core/hooks";
import { cn } from "@/components/ui/cn";
import { LoadMore, QueryView } from "@/components/ui/query-view";
import { Skeleton } from "@/components/ui/skeleton";
import { listTasks } from "@/lib/projects/tasks/contracts";
import { formatNumber } from "@/lib/core/text";
import { statusName, TaskStatus } from "../task-status";
import { BoardCard, CARD_TYPE, type Board } from "./board-card";
import { useTaskFilter } from "./use-task-filter";

/** Each column pages by itself. An empty one folds into a strip, which still takes a drop. */
export function BoardColumn({ status, total, board }: { status: string; total: number; board: Board }) {
  const filter = useTaskFilter();
  const query = usePages(listTasks, { ...filter, status: [status], limit: 30 });
  const [over, setOver] = useState(false);

  const arriving = board.inFlight.filter((task) => task.status === status);
  const settled = query.data?.filter(({ key }) => !board.inFlight.some((task) => task.key === key));
  const tasks = settled && [...arriving, ...settled];
  const folded = tasks ? !tasks.length : !total && !query.error;
  const exact = !filter.q && !filter.owner && !filter.archived;
  const count = query.hasNextPage ? (exact ? formatNumber(total) : `${tasks?.length}+`) : tasks?.length;

  function onDragOver(event: DragEvent) {
    if (!event.dataTransfer.types.includes(CARD_TYPE)) return;
    event.preventDefault();
    setOver(true);
  }

  function onDrop(event: DragEvent) {
    event.preventDefault();
    setOver(false);
    if (board.held) board.move(board.held, status);
  }

  return (
    <section
      aria-label={statusName(status)}
      onDragOver={onDragOver}
      onDragLeave={() => setOver(false)}
      onDrop={onDrop}
      className={cn(
        "flex shrink-0 flex-col rounded-lg bg-canvas",
        folded ? "w-9" : "w-68",
        over && "bg-accent-soft ring-1 ring-accent",
      )}
    >
      <h2
        className={cn(
          "flex items-center gap-2 font-medium",
          folded ? "ps-3 text-muted [writing-mode:vertical-lr]" : "h-10 shrink-0 px-3",
        )}
      >
        <TaskStatus status={status} className="overflow-hidden" />
        <span className="font-normal text-faint tabular-nums">{count}</span>
      </h2>
      {!folded && (
        <div className="flex min-h-0 flex-col gap-1.5 overflow-y-auto px-1.5 pb-1.5 *:shrink-0">
          <QueryView query={{ ...query, data: tasks }} loading={<Skeleton className="h-20 rounded-md" />}>
            {(cards) =>
              cards.map((task) => (
                <BoardCard key={task.id} project={filter.project} task={task} board={board} />
              ))
            }
          </QueryView>
          <LoadMore query={query} />
        </div>
      )}
    </section>
  );
}
