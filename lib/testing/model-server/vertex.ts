import { generateKeyPairSync } from "node:crypto";
import type http from "node:http";
import { text } from "node:stream/consumers";
import { jwtVerify } from "jose";
import { serveLoopback } from "../loopback";
import { anthropic } from "./anthropic";
import { google } from "./google";

/** Gemini on Vertex. */
export const vertex: typeof google = {
  ...google,
  keyHeader: "authorization",
  models: (names) => ({
    publisherModels: names.map((name) => ({ name: `publishers/google/models/gemini-${name}` })),
  }),
};

/** Claude on Vertex: streamRawPredict. */
export const vertexClaude: typeof anthropic = {
  ...anthropic,
  keyHeader: vertex.keyHeader,
  read: (body, url) => ({ ...anthropic.read(body, url), model: /models\/([^:]+)/.exec(url)?.[1] ?? "" }),
};

/** Google's token endpoint for one service account, with that account's key file. It grants `token-1`, `token-2`… */
export async function startTokenServer() {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const issuer = "board@project.test";
  let granted = 0;

  async function grant(request: http.IncomingMessage) {
    const form = new URLSearchParams(await text(request));
    const { payload } = await jwtVerify(form.get("assertion") ?? "", publicKey, { issuer, audience: url });
    if (form.get("grant_type") !== "urn:ietf:params:oauth:grant-type:jwt-bearer" || !payload.scope)
      throw new Error("Invalid grant type or scope.");
    return { access_token: `token-${++granted}`, expires_in: 3599, token_type: "Bearer" };
  }

  const { host, close } = await serveLoopback((request, response) =>
    grant(request).then(
      (body) => response.end(JSON.stringify(body)),
      ({ message }: Error) =>
        response.writeHead(400).end(JSON.stringify({ error: "invalid_grant", error_description: message })),
    ),
  );
  const url: string = `http://${host}/token`;
  return {
    keyFile: {
      type: "service_account",
      project_id: "research",
      client_email: issuer,
      private_key: privateKey.export({ type: "pkcs8", format: "pem" }).toString(),
      token_uri: url,
    },
    close,
  };
}
