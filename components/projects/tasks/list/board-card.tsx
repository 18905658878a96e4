import { useEffect, useRef } from "react";
import { Headline } from "@/components/research/answer/headline";
import { StatusCounts } from "@/components/research/hypotheses/status";
import { Link } from "@/components/ui/link";
import { routes } from "@/lib/core/routes";
import type { TaskSummary } from "@/lib/projects/tasks/contracts";
import { Owner } from "../owner";
import { TaskMenu } from "./task-menu";

export const CARD_TYPE = "application/x-swarmboard-task";

/** What the columns and cards of one board share. */
export interface Board {
  canMove: boolean;
  held?: TaskSummary;
  hold: (task: TaskSummary) => void;
  move: (task: TaskSummary, status: string) => void;
  lastMoved?: string;
  /** Moved here, and not yet on the server. */
  inFlight: TaskSummary[];
}

export function BoardCard({ project, task, board }: { project: string; task: TaskSummary; board: Board }) {
  const link = useRef<HTMLAnchorElement>(null);
  const justMoved = board.lastMoved === task.key;
  // A move unmounts the card that had focus; its successor in the other column takes focus over.
  useEffect(() => {
    if (justMoved && document.activeElement === document.body) link.current?.focus();
  }, [justMoved]);
  return (
    <article
      data-card
      draggable={board.canMove}
      onFocus={() => board.hold(task)}
      onDragStart={(event) => {
        event.dataTransfer.setData(CARD_TYPE, task.key);
        event.dataTransfer.effectAllowed = "move";
        board.hold(task);
      }}
      className="group relative flex flex-col gap-1 rounded-md border bg-raised px-2.5 py-2 shadow-xs hover:border-line-strong"
    >
      <span className="truncate pr-6 font-mono text-2xs text-muted">{task.key}</span>
      <Link
        ref={link}
        data-row
        draggable={false}
        href={routes.task(project, task.key)}
        className="stretched line-clamp-3 font-medium wrap-anywhere"
      >
        {task.title}
      </Link>
      <Headline task={task} className="line-clamp-2 wrap-anywhere" />
      <div className="flex flex-wrap items-center justify-between gap-x-3 text-xs">
        <StatusCounts task={task} />
        {task.owner && <Owner name={task.owner} />}
      </div>
      {board.canMove && (
        <TaskMenu
          task={task}
          onMove={(status) => board.move(task, status)}
          className="absolute top-0.5 right-0.5"
        />
      )}
    </article>
  );
}
