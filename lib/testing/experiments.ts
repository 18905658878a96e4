import { wellFormedReply, type Script } from "./model-server";

/** Marks what the model `sharp` writes, so that a judge can prefer it. */
export const INSIGHT = "A sharp insight.";

/**
 * Models by name. As arms: `sharp` writes better than any other, and `rambling` is cut off. As judges: `fair`
 * prefers the better answer, `biased` always picks A, and `mute` names no winner.
 */
export const experimentScript: Script = (call) => {
  if (call.model === "rambling") return [wellFormedReply(call), { fault: "truncate" }];
  if (call.model === "biased") return ["WINNER: A"];
  if (call.model === "mute") return ["Hard to say."];
  if (call.model !== "fair") return [wellFormedReply(call), call.model === "sharp" ? `\n${INSIGHT}\n` : ""];
  const [a, b] = call.last.split("# Answer B").map((part) => part.includes(INSIGHT));
  return [`I compared them.\nWINNER: ${a === b ? "TIE" : a ? "A" : "B"}`];
};
