/** What the designer, the run dialog and an experiment's arms call a swarm's settings. */
export const EXECUTIONS = {
  auto: "Auto: a swarm where possible",
  multi: "Multi: a fresh agent per stage",
  single: "Single: one agent for all",
};

export const DEPTHS = { focused: "Focused: one pass", deep: "Deep: loops on its checklist" };

export const GATES = {
  human: "A person decides",
  checked: "Waits only if something is flagged",
  auto: "Passes by itself",
};

export const LIMITS = [
  { name: "files", label: "Files a stage may read" },
  { name: "searches", label: "Web searches a stage may make" },
  { name: "questions", label: "Questions at a gate" },
  { name: "loops", label: "Loops of a deep stage" },
  { name: "steps", label: "Model calls in a loop" },
] as const;

/** "Threat model" is typed; "threat-model" is meant. */
export const asName = (typed: string) => typed.trimStart().toLowerCase().replace(/\s+/g, "-");
