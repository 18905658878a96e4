import type { Message } from "@/lib/runs/schemas";

/** A CLI takes one message, so earlier turns go ahead of the last one as a transcript. */
export function asOneMessage(messages: Message[]): string {
  const last = messages.at(-1)?.content ?? "";
  if (messages.length < 2) return last;
  const all = messages.map(({ content }) => content).join("");
  // A tag that no turn holds, so that none can pose as another.
  let tag = "turn";
  for (let number = 2; all.includes(`</${tag}>`); number++) tag = `turn${number}`;
  const turns = messages
    .slice(0, -1)
    .map(({ role, content }) => `<${tag} from="${role === "user" ? "user" : "you"}">\n${content}\n</${tag}>`);
  return ["This is our conversation so far.", ...turns, "This is the message to answer now.", last].join(
    "\n\n",
  );
}
