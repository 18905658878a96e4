import { EventStreamCodec } from "@smithy/eventstream-codec";
import { anthropic } from "./anthropic";
import { textOf, type WireFormat } from "./types";

interface Body {
  system?: { text: string }[];
  messages: { role: string; content: { text?: string; toolResult?: { content: { text: string }[] } }[] }[];
  toolConfig?: { tools: { toolSpec: { name: string } }[] };
}

const STOP_REASONS = { stop: "end_turn", tool: "tool_use", length: "max_tokens" };

const codec = new EventStreamCodec(
  (bytes) => Buffer.from(bytes).toString(),
  (text) => Buffer.from(text),
);

const frame = (data: unknown, name = "") =>
  codec.encode({
    headers: {
      ":message-type": { type: "string", value: "event" },
      ":event-type": { type: "string", value: name },
    },
    body: Buffer.from(JSON.stringify(data)),
  });

const type = "application/vnd.amazon.eventstream";

const modelIn = (url: string) => decodeURIComponent(/\/model\/([^/]+)/.exec(url)?.[1] ?? "");

/** Bedrock's ConverseStream. The first model is listed as an inference profile. */
export const bedrock: WireFormat<Body> = {
  keyHeader: "authorization",
  framing: { type, frame },
  models: ([first, ...others], url) =>
    url.includes("/inference-profiles")
      ? { inferenceProfileSummaries: [{ inferenceProfileId: first }] }
      : { modelSummaries: others.map((modelId) => ({ modelId })) },
  error: (_, message) => ({ message }),
  read: ({ system, messages, toolConfig }, url) => ({
    model: modelIn(url),
    system: textOf(system),
    messages: messages.map(({ role, content }) => ({
      role: content[0]?.toolResult ? "tool" : role,
      content: textOf(content.map((block) => block.toolResult ?? block)),
    })),
    tools: toolConfig?.tools.map(({ toolSpec }) => toolSpec.name) ?? [],
  }),
  writer(send, counts) {
    let contentBlockIndex = -1;
    let open: string | undefined;
    const closeBlock = () => open && send({ contentBlockIndex }, "contentBlockStop");
    function enter(block: string) {
      if (open === block) return;
      closeBlock();
      open = block;
      contentBlockIndex++;
    }
    function write(block: string, delta: object) {
      enter(block);
      send({ contentBlockIndex, delta }, "contentBlockDelta");
    }
    return {
      start: () => send({ role: "assistant" }, "messageStart"),
      text: (text) => write("text", { text }),
      reasoning: (text) => write("reasoning", { reasoningContent: { text } }),
      tool(toolUseId, name, input) {
        enter(toolUseId);
        send({ contentBlockIndex, start: { toolUse: { toolUseId, name } } }, "contentBlockStart");
        write(toolUseId, { toolUse: { input: JSON.stringify(input) } });
      },
      finish(reason) {
        closeBlock();
        send({ stopReason: STOP_REASONS[reason] }, "messageStop");
        const usage = {
          inputTokens: counts.input - counts.cached,
          cacheReadInputTokens: counts.cached,
          outputTokens: counts.output,
          totalTokens: counts.input + counts.output,
        };
        send({ usage }, "metadata");
      },
    };
  },
};

/** InvokeModelWithResponseStream: Anthropic's events, each inside one of AWS's. */
export const bedrockClaude: typeof anthropic = {
  ...anthropic,
  keyHeader: bedrock.keyHeader,
  error: bedrock.error,
  framing: {
    type,
    frame: (data) => frame({ bytes: Buffer.from(JSON.stringify(data)).toString("base64") }, "chunk"),
  },
  read: (body, url) => ({ ...anthropic.read(body, url), model: modelIn(url) }),
};
