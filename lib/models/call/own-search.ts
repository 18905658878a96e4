import { isClaude, type Model } from "./types";

/** Whether its provider has a search tool for it. For other models of Google's the SDK would silently drop the tool. */
export function hasOwnSearch(model: Model): boolean {
  const { kind } = model.connection;
  if (kind === "anthropic" || kind === "openai" || (kind === "vertex" && isClaude(model))) return true;
  return (kind === "google" || kind === "vertex") && /gemini-(?!1)/i.test(model.name);
}
