import { normalizeBaseUrl } from "./addresses";
import { listModels } from "./call/list-models";
import { serviceUrl } from "./contracts";

const USUAL = { host: "127.0.0.1", port: "11434" };

/**
 * The address that OLLAMA_HOST names, as Ollama reads it: a host, a port or both, or a URL. Unset, it is the
 * usual one. A value that is no address names none, so that nothing is asked that the operator did not mean.
 */
export function ollamaAddress(setting = ""): string | undefined {
  const named = setting.trim().replace(/^["']|["']$/g, "");
  const [, host, port, path = ""] = /^(\[.*\]|[^:/]*)(?::(\d+))?(\/.*)?$/.exec(named) ?? [];
  const address = host === undefined ? named : `http://${host || USUAL.host}:${port ?? USUAL.port}${path}`;
  if (!serviceUrl.safeParse(address).success) return undefined;
  const url = new URL(address);
  // The same variable tells Ollama where to listen, which may be on every interface.
  if (["0.0.0.0", "[::]"].includes(url.hostname)) url.hostname = USUAL.host;
  return normalizeBaseUrl("ollama", url.href);
}

export async function findOllama() {
  const baseUrl = ollamaAddress(process.env.OLLAMA_HOST);
  if (!baseUrl) return { found: null };
  const listing = await listModels({ id: "ollama", kind: "ollama", baseUrl }).catch(() => undefined);
  return { found: listing ? { baseUrl, models: listing.models.map(({ name }) => name) } : null };
}
