import { asSchema, type ToolSet } from "ai";
import { messageOf } from "@/lib/core/errors";
import type { ToolCall } from "./call-model";
import { UNNAMED } from "./chat-dialects";
import type { PartOf } from "./sdk-types";

/** Checks a model's call against the tools on offer. What is wrong with it is for the model to hear, so this never throws. */
export async function readToolCall(part: PartOf<"tool-call">, tools: ToolSet = {}): Promise<ToolCall> {
  const name = part.toolName === UNNAMED ? "" : part.toolName;
  const { input, fault } = parseInput(part.input);
  const call = { id: part.toolCallId, name, input };
  if (!Object.hasOwn(tools, name)) {
    const offered = Object.keys(tools).join(", ") || "none";
    return { ...call, problem: `The call names no tool that exists. The tools are: ${offered}.` };
  }
  const refused = (cause: string) => ({ ...call, problem: `Invalid input for tool ${name}: ${cause}` });
  if (fault) return refused(fault);
  const checked = await asSchema(tools[name]?.inputSchema).validate?.(input);
  if (!checked) return call;
  return checked.success ? { ...call, input: checked.value } : refused(messageOf(checked.error));
}

function parseInput(text: string): { input: unknown; fault?: string } {
  try {
    // Many models write nothing for a tool that needs no arguments.
    return { input: JSON.parse(text.trim() || "{}") };
  } catch (error) {
    return { input: text, fault: `it is not JSON. ${messageOf(error)}` };
  }
}
