import { CLAUDE_TOOLS } from "@/lib/swarms/bundles/targets/claude-code";
import { nameTools } from "@/lib/swarms/bundles/targets/target";
import type { Transcript } from "../transcript";
import { answer, ASK_BEFORE_READING, type Question } from "./claude-limits";
import { explainFailure, type Program } from "./program";

interface ApiUsage {
  input_tokens?: number;
  cache_creation_input_tokens?: number;
  cache_read_input_tokens?: number;
  output_tokens?: number;
}

type Block =
  | { type: "text"; text: string }
  | { type: "tool_use"; id: string; name: string; input: unknown }
  | { type: "tool_result"; tool_use_id: string; content?: string | { text?: string }[]; is_error?: boolean };

type StreamEvent =
  | { type: "message_start"; message: { usage: ApiUsage } }
  | { type: "content_block_delta"; delta: { text?: string; thinking?: string } }
  | { type: "message_delta"; delta: { stop_reason?: string }; usage: ApiUsage };

/** The events that matter here. There are others. */
type Event =
  | { type: "stream_event"; event: StreamEvent }
  | { type: "assistant" | "user"; message: { content: string | Block[] }; error?: string }
  | { type: "system"; subtype: "api_retry"; error_status: number | null; error: string }
  | { type: "system"; subtype: "model_fallback"; content: string }
  | Question
  | Result;

interface Result {
  type: "result";
  is_error: boolean;
  stop_reason?: string | null;
  result?: string;
  errors?: string[];
  api_error_status?: number | null;
  total_cost_usd?: number;
}

const failure = (said: string, status?: number | null) =>
  explainFailure("Claude Code", { said, status, login: "claude auth login" });

/** A wildcard stands for the characters that mean something in a rule. */
const denyRule = (file: string) => `Read(./${file.replace(/[^\w./-]+/g, "*")})`;

export const claudeCode: Program = {
  id: "claude-code",
  title: "Claude Code",
  command: "claude",
  confined: true,
  models: ["opus", "sonnet", "haiku"],
  patience: 1,

  async argsFor({ mindsetFile, tools, findSecrets }) {
    // Read asks before each file. Grep does not, so it has to be told beforehand what to leave out.
    const secrets = tools.includes("search") ? await findSecrets() : [];
    const offered = nameTools(tools, CLAUDE_TOOLS);
    return [
      ["--print", "--verbose", "--include-partial-messages", "--no-session-persistence"],
      ["--input-format", "stream-json", "--output-format", "stream-json"],
      ["--system-prompt-file", mindsetFile],
      // Confines the file tools to the working folder, and refuses whatever would need a person's consent.
      ["--restricted", "--permission-mode", "dontAsk", "--tools", offered.join(",")],
      ["--disallowedTools", "Read(**/.env)", "Read(**/.env.*)", "Read(**/.git/**)", ...secrets.map(denyRule)],
      tools.includes("web-search") ? ["--allowedTools", ...CLAUDE_TOOLS["web-search"]] : [],
      // None of the folder's rules, hooks, skills or MCP servers.
      ["--setting-sources", "", "--strict-mcp-config", "--disable-slash-commands"],
    ].flat();
  },

  async follow({ task, folder, input, events, transcript, allowance }) {
    const send = (line: object) => input.write(`${JSON.stringify(line)}\n`);
    send(ASK_BEFORE_READING);
    // Without client_composed, an @path in the task would be replaced by that file.
    send({ type: "user", message: { role: "user", content: task }, client_composed: true });
    const stream = new MessageStream(transcript);
    for await (const event of events as AsyncIterable<Event>) {
      if (event.type === "stream_event") await stream.take(event.event);
      else if (event.type === "result") return finish(event, stream, transcript);
      else if (event.type === "control_request") send(await answer(event, folder, allowance));
      else if (event.type === "system") heed(event, transcript);
      else if (event.type === "assistant" && event.error === "authentication_failed")
        throw failure("it is not signed in", 401);
      else if (event.type === "assistant" || event.type === "user")
        showTools(event.message.content, transcript);
    }
  },
};

/** The API's own events, message after message. */
class MessageStream {
  /** Whether the last message came to its end. */
  whole = false;
  private usage: ApiUsage = {};

  constructor(private readonly transcript: Transcript) {}

  async take(event: StreamEvent): Promise<void> {
    const { transcript } = this;
    if (event.type === "message_start") {
      // After the token limit it asks for the rest, which belongs to the same reply.
      if (!transcript.truncated) transcript.startOver();
      this.whole = false;
      this.usage = event.message.usage;
    } else if (event.type === "content_block_delta") {
      if (event.delta.thinking) transcript.reason(event.delta.thinking);
      else transcript.write(event.delta.text ?? "");
    } else if (event.type === "message_delta") {
      const input = (this.usage.input_tokens ?? 0) + (this.usage.cache_creation_input_tokens ?? 0);
      const [cached, output] = [this.usage.cache_read_input_tokens ?? 0, event.usage.output_tokens ?? 0];
      // The cost comes once, with the result.
      transcript.spend({ input, cached, output }, 0);
      transcript.truncated = isCutOff(event.delta.stop_reason);
      this.whole = true;
      if (event.delta.stop_reason === "tool_use") await transcript.nextStep(input + cached + output);
    }
  }
}

function heed(event: Extract<Event, { type: "system" }>, transcript: Transcript): void {
  // Left alone, it would try a refused key ten times.
  if (event.subtype === "api_retry" && event.error_status === 401) throw failure(event.error, 401);
  if (event.subtype === "model_fallback") transcript.flags.push({ kind: "model", message: event.content });
}

function showTools(content: string | Block[], transcript: Transcript): void {
  for (const block of typeof content === "string" ? [] : content) {
    if (block.type === "tool_use") transcript.toolCalled(block.id, block.name, JSON.stringify(block.input));
    if (block.type !== "tool_result") continue;
    const { content: output = "", is_error = false } = block;
    const text = typeof output === "string" ? output : output.map((part) => part.text ?? "").join("\n");
    transcript.toolReturned(block.tool_use_id, text, is_error);
  }
}

function finish(result: Result, stream: MessageStream, transcript: Transcript): void {
  if (result.total_cost_usd) transcript.spend({ input: 0, cached: 0, output: 0 }, result.total_cost_usd);
  if (result.is_error && !transcript.truncated)
    throw failure(result.result ?? result.errors?.join(" ") ?? "it failed", result.api_error_status);
  if (stream.whole && transcript.reply.text) return;
  // When a stream breaks, it asks again without streaming.
  transcript.startOver();
  transcript.write(result.result ?? "");
  transcript.truncated ||= isCutOff(result.stop_reason);
}

const isCutOff = (reason?: string | null) =>
  reason === "max_tokens" || reason === "model_context_window_exceeded";
