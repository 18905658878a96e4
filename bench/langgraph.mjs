// The peer's side of `step`, in a process of its own like the board. Each message from the parent runs the graph once.
import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import path from "node:path";

const [modules, databaseUrl, baseURL, ...stages] = process.argv.slice(2);
const load = createRequire(path.join(modules, "peer.js"));
const { Annotation, END, START, StateGraph } = load("@langchain/langgraph");
const { PostgresSaver } = load("@langchain/langgraph-checkpoint-postgres");
const { ChatOpenAI } = load("@langchain/openai");

const checkpointer = PostgresSaver.fromConnString(databaseUrl);
await checkpointer.setup();
const model = new ChatOpenAI({ model: "peer", apiKey: "none", configuration: { baseURL } });

const outputs = Annotation({ reducer: (all, added) => ({ ...all, ...added }), default: () => ({}) });
const graph = new StateGraph(Annotation.Root({ outputs }));
for (const [index, stage] of stages.entries()) {
  graph.addNode(stage, async (state) => {
    const messages = [
      { role: "system", content: `Do the work of ${stage}.` },
      { role: "user", content: ["# Material", ...Object.values(state.outputs)].join("\n\n") },
    ];
    let text = "";
    for await (const { content } of await model.stream(messages)) text += content;
    return { outputs: { [stage]: text } };
  });
  graph.addEdge(stages[index - 1] ?? START, stage);
}
const compiled = graph.addEdge(stages.at(-1), END).compile({ checkpointer });

process.on("message", async () => {
  await compiled.invoke({ outputs: {} }, { configurable: { thread_id: randomUUID() } });
  process.send("done");
});
process.send("ready");
