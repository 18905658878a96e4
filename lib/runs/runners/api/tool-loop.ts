import { asSchema, type ModelMessage, type ToolSet } from "ai";
import { plural } from "@/lib/core/text";
import { assertWritten, type ModelReply } from "@/lib/models/call/call-model";
import { ContextTooLong, LimitReached } from "@/lib/models/call/model-error";
import type { Model } from "@/lib/models/call/types";
import type { Flag } from "@/lib/runs/events";
import type { ToolRequest } from "@/lib/runs/machine/steps";
import { withoutReasoning } from "@/lib/runs/machine/without-reasoning";
import type { Toolbox } from "@/lib/runs/tools/open-tools";
import { estimateTokens, tokensOf } from "@/lib/swarms/compose/measure";
import type { StageCall, StageReply } from "../runner";
import { ContextWindow } from "./context-window";
import { resultOf, type Call, type Conversation } from "./conversation";
import type { PaidCall, PaidReply } from "./paid-call";
import { droppedPart, isReadWhole, uncached, type Sent } from "./read-whole";
import { runTools } from "./run-tools";

/** Model calls in a row of which no tool call can be executed. */
const MAX_BOTCHED = 3;
const MAX_SEARCHES_ON_ITS_BEHALF = 4;

/** Some servers ignore `tool_choice`, so the model is told as well. */
const LAST_STEP: ModelMessage = {
  role: "user",
  content: "You can call no more tools. Give your reply now, from what you have.",
};

const UNCONFIRMED: Flag = {
  kind: "model",
  message: "The server did not say why the reply ended. Check that it is whole.",
};

const CUT_BY_BUDGET: Flag = {
  kind: "truncated",
  message:
    "The reply was cut off at the output tokens that the budget left for it. Raise the budget and retry.",
};

/** Calls the model and its tools in turn until it answers. Each step is stored before the next one begins. */
export class ToolLoop {
  private hasWritten = false;
  /** Whether the server has turned out to count only the tokens that it did not have in its cache. */
  private countOmitsCache = false;

  constructor(
    private readonly stage: StageCall,
    private readonly model: Model,
    private readonly conversation: Conversation,
    private readonly toolbox: Toolbox,
    private readonly paidCall: PaidCall,
  ) {
    for (const { text } of conversation.rounds) this.display()({ type: "output", text });
  }

  async run(tools: ToolSet): Promise<Required<StageReply>> {
    const { stage, conversation } = this;
    const window = new ContextWindow(conversation, tokensOf(stage) + tokensIn(tools), stage.profile);
    for (;;) {
      const open = conversation.calls.filter(({ result }) => !result);
      for (const result of await runTools(stage, this.toolbox, open)) conversation.add(result);
      const reply = await this.askWithin(window, tools);
      if (reply.ending !== "tool-calls") return this.answerIn(reply);

      this.assertMayGoOn(reply);
      const { message, text, toolCalls, counted } = reply;
      const request: ToolRequest = {
        kind: "request",
        model: stage.model,
        message,
        text,
        toolCalls,
        counted,
        estimated: window.estimate,
      };
      await stage.store(request);
      conversation.add(request);
    }
  }

  /** The prompt of a model that cannot call tools holds no best passages, since that was not known. This makes up for it. */
  async searchOnItsBehalf(): Promise<void> {
    const toolCalls = this.stage.queries.slice(0, MAX_SEARCHES_ON_ITS_BEHALF).map((query, index) => ({
      id: `search${index}`,
      name: "search_sources",
      input: { query },
    }));
    // No model made this step, so it is retold from its calls to whichever goes on from it.
    const message = { role: "assistant", content: "" } as const;
    const request: ToolRequest = {
      kind: "request",
      model: "",
      message,
      text: "",
      toolCalls,
      counted: 0,
      estimated: 0,
    };
    await this.stage.store(request);
    this.conversation.add(request);
  }

  private get isLastStep(): boolean {
    return this.conversation.rounds.length >= this.stage.allowance.limits.steps - 1;
  }

  /** A call that is refused as too long is made again with fewer tool results, while there are any to drop. */
  private async askWithin(window: ContextWindow, tools: ToolSet) {
    this.showDropped(window.fit());
    for (;;) {
      try {
        return await this.ask(tools, window.input);
      } catch (error) {
        if (!(error instanceof ContextTooLong)) throw error;
        window.refused(error.window);
        const dropped = window.fit();
        if (!dropped.length) throw error;
        this.showDropped(dropped);
      }
    }
  }

  private async ask(tools: ToolSet, input: number) {
    const { stage, conversation, model } = this;
    const hasTools = Object.keys(tools).length > 0;
    const mustAnswer = hasTools && this.isLastStep;
    const messages = [
      ...stage.messages,
      ...conversation.messages(hasTools),
      ...(mustAnswer ? [LAST_STEP] : []),
    ];
    const request = { model, system: stage.system, messages, tools, mayCallTools: !mustAnswer };
    const reply = await this.paidCall({ ...request, emit: this.display() }, input);

    // Without tools on offer their definitions are not counted, so the count may rightly fall.
    const sent = this.sent(hasTools && !mustAnswer && !this.dropped.length);
    if (isReadWhole(reply.counted, sent)) return reply;
    // The answer's prompt holds those of all the steps, so on such a server it is enough to count that one again.
    if (this.countOmitsCache && reply.ending === "tool-calls") return reply;
    const { counted } = await this.paidCall(uncached(request), input);
    this.countOmitsCache = counted > 0 && isReadWhole(counted, sent);
    if (!this.countOmitsCache) throw droppedPart(stage.model, counted || reply.counted, sent);
    return reply;
  }

  private sent(hasGrown: boolean): Sent {
    const { stage, conversation } = this;
    const last = hasGrown ? conversation.lastOwn : undefined;
    return {
      texts: [
        stage.system,
        ...stage.messages.map(({ content }) => content),
        ...conversation.calls.map(resultOf),
      ],
      grown: last && { from: Math.min(last.counted, last.estimated), by: last.calls.map(resultOf) },
    };
  }

  private assertMayGoOn(reply: ModelReply): void {
    if (this.isLastStep)
      throw new LimitReached(
        "The model was still calling tools at the limit of steps. Raise the swarm's limits.steps.",
      );
    const latest = [...this.conversation.rounds, reply].slice(-MAX_BOTCHED);
    if (latest.filter(({ toolCalls }) => toolCalls.every(({ problem }) => problem)).length === MAX_BOTCHED)
      throw new LimitReached(
        `${MAX_BOTCHED} times in a row, the model made a tool call that cannot be executed. ${reply.toolCalls[0]?.problem} Retry on a model that is better with tools.`,
      );
  }

  private answerIn(reply: PaidReply): Required<StageReply> {
    const said = this.conversation.rounds.map(({ text }) => text);
    const text = fileIn(said, withoutReasoning(reply.text));
    assertWritten({ ...reply, text }, this.model);
    const flags = [
      ...(reply.ending === "unconfirmed" ? [UNCONFIRMED] : []),
      ...(reply.isCutByBudget ? [CUT_BY_BUDGET] : []),
      ...(this.dropped.length ? [droppedFlag(this.dropped.length)] : []),
    ];
    return { text, truncated: reply.ending === "truncated" && !reply.isCutByBudget, flags };
  }

  private get dropped(): Call[] {
    return this.conversation.calls.filter(({ kept }) => kept !== undefined);
  }

  private showDropped(calls: Call[]): void {
    for (const { key, kept = 0 } of calls) this.stage.emit({ type: "tool.dropped", call: key, kept });
  }

  /** Shows one call's stream, its text set apart from that of the calls before it. */
  private display() {
    let gap = this.hasWritten ? "\n\n" : "";
    return ({ type, text }: { type: "output" | "reasoning"; text: string }) => {
      if (!text) return;
      this.stage.emit({ type, text: type === "output" ? gap + text : text });
      if (type === "output") [gap, this.hasWritten] = ["", true];
    };
  }
}

const tokensIn = (tools: ToolSet) =>
  Object.entries(tools).reduce(
    (sum, [name, { description, inputSchema }]) =>
      sum + estimateTokens(JSON.stringify([name, description, asSchema(inputSchema).jsonSchema])),
    0,
  );

const droppedFlag = (count: number): Flag => ({
  kind: "context",
  message: `The model wrote this without ${plural(count, "tool result")}, dropped in whole or in part to fit its context window.`,
});

/** The stage's file. What was said between tool calls is left out, unless the file began there and goes on. */
function fileIn(said: string[], last: string): string {
  const begun = said.findIndex((text) => /^#{1,6} /m.test(text));
  if (begun < 0 || /^\s*# /.test(last)) return last;
  return [...said.slice(begun), last].filter((text) => text.trim()).join("\n\n");
}
