import type { ProviderKind } from "./call/types";

/** An address as the SDK wants it, from one that was copied out of a vendor's console or docs. */
export function normalizeBaseUrl(kind: ProviderKind, address: string): string {
  const url = address.trim().replace(/(?<!\/)(?:\/(?:chat\/completions|messages|responses|models))?\/*$/, "");
  if (!URL.canParse(url)) return url;
  const { origin, pathname } = new URL(url);
  if (kind === "anthropic" && pathname === "/") return `${url}/v1`;
  if (kind === "ollama") return origin + pathname.replace(/\/(?:v1|api|api\/chat)?$/, "");
  if (kind === "azure" && /^\/(?:openai(?:\/deployments\/.*)?)?$/.test(pathname))
    return `${origin}/openai/v1`;
  return url;
}

export const azureAddress = (resource: string) =>
  resource.includes("://") ? resource : `https://${resource}.openai.azure.com`;

export const bedrockAddress = (region: string) => `https://bedrock-runtime.${region}.amazonaws.com`;

export const vertexAddress = (project: string, location: string) =>
  `https://${vertexHost(location)}/v1/projects/${project}/locations/${location}`;

function vertexHost(location: string): string {
  if (location === "global") return "aiplatform.googleapis.com";
  const isMultiRegion = location === "us" || location === "eu";
  return isMultiRegion
    ? `aiplatform.${location}.rep.googleapis.com`
    : `${location}-aiplatform.googleapis.com`;
}
