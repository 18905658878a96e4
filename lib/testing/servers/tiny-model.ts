import { count, ggufFile, list, real, text, type Tensor } from "./gguf";

/*
 * A model that needs no download and no training. Its only layer is all zeros, so its next token depends on the last
 * one alone, and it can do nothing but recite. The chat template ends each prompt with the cue for one of two recitals.
 */

export const THOUGHT = "The files come first.";
export const ANSWER = "# Notes\n\nI listed the files.";
export const TRAINED_WINDOW = 32_768;

const [START, END] = ["<|im_start|>", "<|im_end|>"];
const [CALL_CUE, ANSWER_CUE] = ["<|call|>", "<|answer|>"];
const CALL = '\n{"name": "list_files", "arguments": {}}\n';

/** Each string is one token, and is followed by the next. */
const RECITALS = [
  [CALL_CUE, "<think>", THOUGHT, "</think>", "<tool_call>", CALL, "</tool_call>", END],
  [ANSWER_CUE, ANSWER, END],
];

const TOKEN_TYPES = { normal: 1, unknown: 2, control: 3, recited: 4, byte: 6 };

const recited = RECITALS.flatMap((recital) => recital.slice(0, -1));
const hex = (byte: number) => byte.toString(16).toUpperCase().padStart(2, "0");

/** Text is read a byte at a time, so the servers count about four times the tokens that the board expects. */
const VOCABULARY = Object.entries({
  unknown: ["<unk>"],
  control: [START, END],
  byte: Array.from({ length: 256 }, (_, byte) => `<0x${hex(byte)}>`),
  normal: ["▁"],
  recited,
}).flatMap(([type, tokens]) =>
  tokens.map((token) => ({ token, type: TOKEN_TYPES[type as keyof typeof TOKEN_TYPES] })),
);

const idOf = (token: string) => VOCABULARY.findIndex((entry) => entry.token === token);

/** For llama.cpp, which works out the syntax of tool calls and reasoning from it. */
const JINJA_TEMPLATE = [
  `{% if tools %}${START}system\n{{ tools | tojson }}${END}\n{% endif %}`,
  `{% for message in messages %}${START}{{ message.role }}\n`,
  `{% if message.reasoning_content %}<think>{{ message.reasoning_content }}</think>{% endif %}`,
  `{{ message.content or "" }}{% for call in message.tool_calls or [] %}<tool_call>\n`,
  `{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}\n`,
  `</tool_call>{% endfor %}${END}\n{% endfor %}{% if add_generation_prompt %}${START}assistant\n`,
  `{% if tools and messages[-1].role == "user" %}${CALL_CUE}{% endif %}{% endif %}`,
].join("");

/** The same for Ollama, whose templates are Go's. */
export const GO_TEMPLATE = [
  `{{ if .Tools }}${START}system\n{{ .Tools }}${END}\n{{ end }}{{ $role := "" }}`,
  `{{ range .Messages }}{{ $role = .Role }}${START}{{ .Role }}\n`,
  `{{ if .Thinking }}<think>{{ .Thinking }}</think>{{ end }}{{ .Content }}`,
  `{{ if .ToolCalls }}{{ range .ToolCalls }}<tool_call>\n`,
  `{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}\n`,
  `</tool_call>{{ end }}{{ end }}${END}\n{{ end }}${START}assistant\n`,
  `{{ if and .Tools (eq $role "user") }}${CALL_CUE}{{ end }}`,
].join("");

const WIDTH = 32;

function tensors(): Tensor[] {
  // Each recited token has an axis of its own, and the output reads its successor off that. All others are the answer's cue.
  const axisOf = (token: string) => recited.indexOf(recited.includes(token) ? token : ANSWER_CUE);
  const embedding = new Float32Array(VOCABULARY.length * WIDTH);
  const output = new Float32Array(VOCABULARY.length * WIDTH);
  for (const [id, { token }] of VOCABULARY.entries()) embedding[id * WIDTH + axisOf(token)] = 1;
  for (const recital of RECITALS)
    recital.reduce((token, next) => ((output[idOf(next) * WIDTH + axisOf(token)] = 10), next));

  const table = [WIDTH, VOCABULARY.length];
  const norm = { shape: [WIDTH], values: new Float32Array(WIDTH).fill(1) };
  const zero = { shape: [WIDTH, WIDTH], values: new Float32Array(WIDTH * WIDTH) };
  const idle = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  return [
    { name: "token_embd", shape: table, values: embedding },
    { name: "blk.0.attn_norm", ...norm },
    { name: "blk.0.ffn_norm", ...norm },
    ...idle.map((part) => ({ name: `blk.0.${part}`, ...zero })),
    { name: "output_norm", ...norm },
    { name: "output", shape: table, values: output },
  ].map((tensor) => ({ ...tensor, name: `${tensor.name}.weight` }));
}

export const tinyModel = () =>
  ggufFile(
    {
      "general.architecture": text("llama"),
      "general.file_type": count(0),
      "llama.context_length": count(TRAINED_WINDOW),
      "llama.block_count": count(1),
      "llama.embedding_length": count(WIDTH),
      "llama.feed_forward_length": count(WIDTH),
      "llama.attention.head_count": count(1),
      "llama.attention.layer_norm_rms_epsilon": real(1e-6),
      "tokenizer.chat_template": text(JINJA_TEMPLATE),
      "tokenizer.ggml.model": text("llama"),
      "tokenizer.ggml.tokens": list(
        "STRING",
        VOCABULARY.map(({ token }) => token),
      ),
      "tokenizer.ggml.token_type": list(
        "INT32",
        VOCABULARY.map(({ type }) => type),
      ),
      "tokenizer.ggml.scores": list(
        "FLOAT32",
        VOCABULARY.map(() => 0),
      ),
      "tokenizer.ggml.unknown_token_id": count(idOf("<unk>")),
      "tokenizer.ggml.bos_token_id": count(idOf(START)),
      "tokenizer.ggml.eos_token_id": count(idOf(END)),
    },
    tensors(),
  );
