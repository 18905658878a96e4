import { createVertex, type GoogleVertexProviderSettings } from "@ai-sdk/google-vertex";
import { createVertexAnthropic } from "@ai-sdk/google-vertex/anthropic";
import { isClaude, type Model } from "../types";
import { hostedClaude } from "./claude";
import { googleToken } from "./google-token";

type AuthClient = NonNullable<GoogleVertexProviderSettings["googleAuthOptions"]>["authClient"];

export function vertexModel(model: Model, fetch: typeof globalThis.fetch) {
  const { connection, name } = model;
  const publishers = `${connection.baseUrl}/publishers`;
  const generateAuthToken = () => googleToken(connection);
  if (isClaude(model))
    return hostedClaude(
      createVertexAnthropic({ baseURL: `${publishers}/anthropic/models`, generateAuthToken, fetch })(name),
    );
  // With a client given, Google's library looks for no credentials. This is all that the SDK asks of it.
  const authClient = { getAccessToken: async () => ({ token: await generateAuthToken() }) } as AuthClient;
  return createVertex({
    baseURL: `${publishers}/google`,
    googleAuthOptions: { authClient },
    fetch,
    // The address names the project and the location. Left out, these three would come from the environment.
    apiKey: "",
    project: "",
    location: "",
  })(name);
}
