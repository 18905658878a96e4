const MAX_STEPS = 200;

interface History<State> {
  past: State[];
  present: State;
  future: State[];
  /** Consecutive changes of one group, such as the keystrokes in a field, are undone together. */
  group?: string;
}

export const startHistory = <State>(present: State): History<State> => ({ past: [], present, future: [] });

export function record<State>(history: History<State>, present: State, group?: string): History<State> {
  const continues = group !== undefined && group === history.group;
  const past = continues ? history.past : [...history.past, history.present].slice(-MAX_STEPS);
  return { past, present, future: [], group };
}

export function undo<State>(history: History<State>): History<State> {
  const present = history.past.at(-1);
  if (present === undefined) return history;
  return { past: history.past.slice(0, -1), present, future: [history.present, ...history.future] };
}

export function redo<State>(history: History<State>): History<State> {
  const [present, ...future] = history.future;
  return present === undefined ? history : { past: [...history.past, history.present], present, future };
}
