import type { ProviderKind } from "./call/types";

interface ProviderPreset {
  id: string;
  label: string;
  kind: ProviderKind;
  baseUrl: string;
  needsKey: boolean;
}

export const PROVIDER_PRESETS: ProviderPreset[] = [
  {
    id: "anthropic",
    label: "Anthropic",
    kind: "anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    needsKey: true,
  },
  { id: "openai", label: "OpenAI", kind: "openai", baseUrl: "https://api.openai.com/v1", needsKey: true },
  {
    id: "google",
    label: "Google",
    kind: "google",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    needsKey: true,
  },
  { id: "azure", label: "Azure OpenAI", kind: "azure", baseUrl: "", needsKey: true },
  { id: "bedrock", label: "Amazon Bedrock", kind: "bedrock", baseUrl: "", needsKey: true },
  { id: "vertex", label: "Google Vertex AI", kind: "vertex", baseUrl: "", needsKey: true },
  {
    id: "openrouter",
    label: "OpenRouter",
    kind: "compatible",
    baseUrl: "https://openrouter.ai/api/v1",
    needsKey: true,
  },
  {
    id: "ollama",
    label: "Ollama",
    kind: "ollama",
    baseUrl: "http://127.0.0.1:11434",
    needsKey: false,
  },
  {
    id: "lm-studio",
    label: "LM Studio",
    kind: "compatible",
    baseUrl: "http://127.0.0.1:1234/v1",
    needsKey: false,
  },
  { id: "compatible", label: "OpenAI-compatible", kind: "compatible", baseUrl: "", needsKey: false },
];

/** These cannot be called without credentials. */
export const CLOUDS: ProviderKind[] = ["azure", "bedrock", "vertex"];

export const presetOf = (id: string) => PROVIDER_PRESETS.find((preset) => preset.id === id);

export const providerLabel = (id: string) => presetOf(id)?.label ?? id;

/** These name the ways to run a stage that are not a model API. */
export const RESERVED_NAMES = ["hand", "rehearsal", "claude-code", "codex", "editor"];

/** A model's own name may hold colons, as in `ollama:qwen3:8b`. */
export function splitModel(model: string): { provider: string; name: string } {
  const [provider = "", ...rest] = model.split(":");
  return { provider, name: rest.join(":") };
}
