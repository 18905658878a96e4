import type { AssistantModelMessage, ProviderMetadata, ToolCallPart } from "ai";
import type { ToolCall } from "./call-model";
import { UNNAMED } from "./chat-dialects";
import type { PartOf } from "./sdk-types";

interface Block {
  type: "text" | "reasoning";
  text: string;
  providerOptions?: ProviderMetadata;
}

type BlockPart = PartOf<`${Block["type"]}-${"start" | "delta" | "end"}`>;

/** A call as it goes back to a provider, which would refuse one without a name, or with arguments that are no object. */
export const toolCallPart = ({ id, name, input }: ToolCall): ToolCallPart => ({
  type: "tool-call",
  toolCallId: id,
  toolName: name || UNNAMED,
  input: typeof input === "object" && input ? input : {},
});

/** A reply as the next call sends it back: its blocks in their order, each with the signature that its provider gave it. */
export class SaidMessage {
  private readonly content: (Block | ToolCallPart)[] = [];
  private readonly open = { text: new Map<string, Block>(), reasoning: new Map<string, Block>() };

  addToBlock(type: Block["type"], part: BlockPart): void {
    let block = this.open[type].get(part.id);
    if (!block || part.type.endsWith("start")) {
      this.open[type].set(part.id, (block = { type, text: "" }));
      this.content.push(block);
    }
    if ("delta" in part) block.text += part.delta;
    block.providerOptions = part.providerMetadata ?? block.providerOptions;
  }

  addCall(call: ToolCall, providerOptions?: ProviderMetadata): void {
    this.content.push({ ...toolCallPart(call), providerOptions });
  }

  get message(): AssistantModelMessage {
    return { role: "assistant", content: this.content.filter((part) => part.type !== "text" || part.text) };
  }
}
