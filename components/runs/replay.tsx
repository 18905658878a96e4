"use client";

import { Pause, Play, X } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { formatDateTime } from "@/components/ui/format";
import type { RunEvent } from "@/lib/runs/events";
import { type RunView } from "@/lib/runs/view";
import { pauseAfter, replayFrames, seek, START } from "./replay-frames";

interface ReplayProps {
  /** All of them: later ones are not played. */
  events: RunEvent[];
  onClose: () => void;
  /** Shows the run as it stood at a moment. */
  children: (view: RunView, now: number) => ReactNode;
}

export function Replay({ events, onClose, children }: ReplayProps) {
  const [frames] = useState(() => replayFrames(events));
  const [{ position, view }, setMoment] = useState(() => seek(frames, START, 1));
  const setPosition = (to: number) => setMoment((from) => seek(frames, from, to));
  const [paused, setPaused] = useState(false);
  const frame = frames[position - 1];
  const atEnd = position >= frames.length;
  const playing = !paused && !atEnd;

  useEffect(() => {
    if (!playing || !frame) return;
    const step = () => setMoment((from) => seek(frames, from, position + 1));
    const timer = setTimeout(step, pauseAfter(frame));
    return () => clearTimeout(timer);
  }, [playing, position, frame, frames]);

  function toggle() {
    if (atEnd) setPosition(1);
    setPaused(playing);
  }

  if (!frame) return null;
  return (
    <>
      <div
        role="group"
        aria-label="Replay"
        className="flex items-center gap-3 rounded-lg bg-info-soft px-2 py-1"
      >
        <IconButton icon={playing ? Pause : Play} label={playing ? "Pause" : "Play"} onClick={toggle} />
        <span className="font-medium">Replay</span>
        <input
          type="range"
          aria-label="Position"
          min={1}
          max={frames.length}
          value={position}
          onChange={(event) => {
            setPaused(true);
            setPosition(event.target.valueAsNumber);
          }}
          className="min-w-0 grow accent-info"
        />
        <span className="text-xs text-muted tabular-nums max-sm:hidden">{formatDateTime(frame.at)}</span>
        <IconButton icon={X} label="Leave the replay" onClick={onClose} />
      </div>
      {children(view, Date.parse(frame.at))}
    </>
  );
}
