import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { holdsKey, isSecretName } from "./secret-files";

test("key files are told by name from code and prose about keys", () => {
  const secret =
    "api/.env.local tls/Server.PEM a.key.bak id_rsa deploy/id_ed25519_ci app.jks a.p12 .npmrc home/.netrc .aws/config credentials.json config/db-secrets.yaml gcp/client_secret_1.json terraform.tfstate.backup .git-credentials";
  expect(secret.split(" ").filter((name) => !isSecretName(name))).toEqual([]);
  const harmless = "id_rsa.pub lib/core/secrets.ts docs/credentials.md keys.ts monkey ca.crt secretary.txt";
  expect(harmless.split(" ").filter(isSecretName)).toEqual([]);
});

test("a private key is found in any wrapping, and a public one or a mention is not", () => {
  const { privateKey, publicKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const wrappings = (pem) => [
    pem,
    pem.replaceAll("\n", "\r\n    "),
    pem.replaceAll("\n", " "),
    JSON.stringify({ private_key: pem }),
    `tls.key: ${btoa(pem)}`,
  ];
  const jwk = (key) => JSON.stringify(key.export({ format: "jwk" }));
  const secret = [
    ...["pkcs8", "sec1"].flatMap((type) => wrappings(privateKey.export({ type, format: "pem" }))),
    jwk(privateKey),
    `aws_secret_access_key = ${"a".repeat(40)}`,
  ];
  expect(secret.filter((text) => !holdsKey(text))).toEqual([]);
  const harmless = [
    ...wrappings(publicKey.export({ type: "spki", format: "pem" })),
    jwk(publicKey),
    'if (text.startsWith("-----BEGIN PRIVATE KEY-----")) parse(text);',
    "aws_secret_access_key = $FROM_THE_VAULT",
  ];
  expect(harmless.filter(holdsKey)).toEqual([]);
});
