/**
 * A board looks for an Ollama and for agent CLIs. With these settings it asks no address and finds no program,
 * whatever the developer has installed. A test that wants one names its own.
 */
export const NOTHING_INSTALLED = {
  OLLAMA_HOST: "none://",
  SWARMBOARD_CLAUDE_BIN: "/nonexistent/claude",
  SWARMBOARD_CODEX_BIN: "/nonexistent/codex",
};
