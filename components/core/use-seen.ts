import { useState } from "react";

/**
 * What a dialog's change is based on: `current` as it was first shown. A refetch behind the open dialog must not move
 * that on, or someone else's change would be replaced unseen. Only a refusal does, so give the action this `onError`.
 * It starts afresh when the dialog turns to another `subject`.
 */
export function useSeen<Value>(current: Value, subject?: string) {
  const [held, hold] = useState({ seen: current, subject, isRefused: false });
  const mayMoveOn = held.isRefused || held.seen === undefined;
  if (held.subject !== subject || (mayMoveOn && held.seen !== current))
    hold({ seen: current, subject, isRefused: false });
  return { seen: held.seen, onError: () => hold((now) => ({ ...now, isRefused: true })) };
}
