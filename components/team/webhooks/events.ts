/** The events that the webhook form offers. The API takes any type of activity. */
export const EVENT_LABELS = new Map([
  ["gate.waiting", "A gate waits"],
  ["gate.approved", "A gate is approved"],
  ["gate.changes_requested", "Changes are requested"],
  ["reply.waiting", "A stage waits for a pasted reply"],
  ["run.started", "A run starts"],
  ["run.finished", "A run finishes"],
  ["run.failed", "A run fails"],
  ["decision.recorded", "A decision is recorded"],
  ["decision.revisit", "A decision needs another look"],
  ["follow_up.asked", "A follow-up question is asked"],
  ["comment.*", "Someone comments"],
  ["*", "Everything in the audit log"],
]);

export const DEFAULT_EVENTS = ["gate.waiting", "run.finished", "run.failed"];

export const describeEvent = (event: string) => EVENT_LABELS.get(event) ?? event;
