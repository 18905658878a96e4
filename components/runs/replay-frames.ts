import type { RunEvent } from "@/lib/runs/events";
import { applyEvent, EMPTY_RUN, type RunView } from "@/lib/runs/view";
import { isOfItem, isPiece, type Piece } from "./run-log";

const FRAMES_PER_OUTPUT = 80;
const SHORTEST_PIECE = 24;
const PIECE_MS = 45;
const STEP_MS = 300;
const ITEM_STEP_MS = 25;

export const pauseAfter = (frame: RunEvent) =>
  isOfItem(frame) ? ITEM_STEP_MS : isPiece(frame) ? PIECE_MS : STEP_MS;

/** The run as it stands after a number of frames. */
interface Moment {
  position: number;
  view: RunView;
}

export const START: Moment = { position: 0, view: EMPTY_RUN };

/** Going forward applies only the frames in between. */
export function seek(frames: RunEvent[], from: Moment, to: number): Moment {
  const { position, view } = to < from.position ? START : from;
  return { position: to, view: frames.slice(position, to).reduce(applyEvent, view) };
}

/** A run's events at a pace for watching: however an output was streamed or stored, it takes a few seconds. */
export function replayFrames(events: RunEvent[]): RunEvent[] {
  const texts = new Map<string, string>();
  const keyOf = ({ type, stage, attempt }: Piece) => `${type} ${attempt} ${stage}`;
  for (const event of events.filter(isPiece))
    texts.set(keyOf(event), (texts.get(keyOf(event)) ?? "") + event.text);

  return events.flatMap((event): RunEvent[] => {
    if (!isPiece(event)) return [event];
    const text = texts.get(keyOf(event)) ?? "";
    texts.delete(keyOf(event));
    // A replay shows items as a grid, where nobody reads along.
    if (isOfItem(event)) return text ? [{ ...event, text }] : [];
    const size = Math.max(SHORTEST_PIECE, Math.ceil(text.length / FRAMES_PER_OUTPUT));
    return Array.from({ length: Math.ceil(text.length / size) }, (_, piece) => ({
      ...event,
      text: text.slice(piece * size, (piece + 1) * size),
    }));
  });
}
