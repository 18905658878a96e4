import type { AssistantModelMessage, JSONValue } from "ai";

type Detail = Record<string, JSONValue>;

export interface ReasoningDelta {
  reasoning?: unknown;
  reasoning_content?: unknown;
  reasoning_details?: unknown;
}

/** The field that holds the text of each kind of detail that is streamed in pieces. */
const TEXT_OF: Record<string, string | undefined> = {
  "reasoning.text": "text",
  "reasoning.summary": "summary",
};

/**
 * Chat Completions has no place for reasoning, so each server has its own field. One demands it back after a tool
 * call and the next refuses it, where the SDK always sends `reasoning_content`. Here each gets back what it sent.
 */
export class ChatReasoning {
  private readonly texts: Record<string, string> = {};
  private readonly details: Detail[] = [];

  read(delta: ReasoningDelta): void {
    for (const field of ["reasoning", "reasoning_content"] as const)
      if (typeof delta[field] === "string") this.texts[field] = (this.texts[field] ?? "") + delta[field];
    if (Array.isArray(delta.reasoning_details))
      for (const piece of delta.reasoning_details as (Detail | null)[]) if (piece) this.addDetail(piece);
  }

  attachTo({ content }: AssistantModelMessage): AssistantModelMessage {
    const fields = this.details.length ? { reasoning_details: this.details } : this.texts;
    const parts = typeof content === "string" ? [{ type: "text" as const, text: content }] : content;
    return {
      role: "assistant",
      content: parts
        .filter(({ type }) => type !== "reasoning")
        // The SDK files Gemini's signature under the provider's name, and looks for it under Google's.
        .map((part) =>
          part.type === "tool-call" && part.providerOptions?.compatible
            ? { ...part, providerOptions: { google: part.providerOptions.compatible } }
            : part,
        ),
      providerOptions: { openaiCompatible: fields },
    };
  }

  /** A signature comes last and covers the whole of a block's text, so the pieces must be joined again. */
  private addDetail(piece: Detail): void {
    const last = this.details.at(-1);
    const field = TEXT_OF[piece.type as string];
    const continues = last && last.type === piece.type && last.index === piece.index && !last.signature;
    if (!field || !continues) return void this.details.push({ ...piece });
    const text = [last[field], piece[field]].filter((part) => typeof part === "string").join("");
    Object.assign(last, Object.fromEntries(Object.entries(piece).filter(([, value]) => value)), {
      [field]: text,
    });
  }
}
