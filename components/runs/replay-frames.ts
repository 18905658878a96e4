import type { EventOf, RunEvent } from "@/lib/runs/events";

const FRAMES_PER_OUTPUT = 80;
const SHORTEST_PIECE = 24;

type Piece = EventOf<"output" | "reasoning">;

const isPiece = (event: RunEvent): event is Piece => event.type === "output" || event.type === "reasoning";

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
    const size = Math.max(SHORTEST_PIECE, Math.ceil(text.length / FRAMES_PER_OUTPUT));
    return Array.from({ length: Math.ceil(text.length / size) }, (_, piece) => ({
      ...event,
      text: text.slice(piece * size, (piece + 1) * size),
    }));
  });
}
