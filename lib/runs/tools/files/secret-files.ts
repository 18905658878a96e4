import { isEnvFile } from "@/lib/projects/documents/path-rules";
import { AppError } from "@/lib/core/errors";

const SECRET_NAMES = [
  /\.(pem|key|p8|p12|pfx|pkcs12|ppk|jks|jceks|bks|keystore|kdbx?|keytab|keychain(-db)?|gpg|ovpn|tfstate|tfvars(\.json)?)$/,
  /(^|\/)(id_(rsa|dsa|ecdsa|ed25519)([_-][^/.]*)?|ssh_host_\w+_key|kubeconfig)$/,
  /(^|\/)([._]netrc|\.(npmrc|pypirc|pgpass|my\.cnf|htpasswd|git-credentials|dockercfg|s3cfg|vault-token))$/,
  // Not credentials.ts or secrets.md, which are code and prose.
  /(^|[/._-])(credentials|secrets?|service[_-]?account[_-]?key)(\.(json|ya?ml|toml|ini|xml|csv|txt|properties))?$/,
  /(^|\/)(client_secret[^/]*\.json|\.docker\/config\.json|\.codex\/auth\.json|\.(ssh|gnupg|aws|kube)\/.*)$/,
];

const BACKUP_ENDING = /(\.(bak|backup|old|orig)|~)$/;

/** Each pattern needs part of the key itself, so that code and prose which only name a format stay readable. */
const SECRET_TEXTS = [
  /BEGIN [A-Z\d ]{0,30}PRIVATE KEY( BLOCK)? ?-{4,5}((\r?\n|(\\r)?\\n)[\s"'+,>#]{0,80}[\w+/]{4}|[ \t]*[\w+/]{40})/,
  /PuTTY-User-Key-File-\d: \S+\r?\nEncryption:/,
  /AGE-SECRET-KEY-1[A-Z\d]{58}/,
  // "PRIVATE KEY-----" at each of the three offsets in base64, as Kubernetes stores a key.
  /LS0tLS1CRUdJTi[\w+/]{0,20}(UFJJVkFURSBLRVktLS0t|BSSVZBVEUgS0VZLS0tLS|QUklWQVRFIEtFWS0tLS0t)/,
  /aws_secret_access_key["']?[ \t]*[=:][ \t]*["']?[\w+/]{40}/i,
  /"kty"\s*:[^{}]{0,2000}"d"\s*:\s*"[\w-]{40}|"d"\s*:\s*"[\w-]{40}[^{}]{0,2000}"kty"/,
];

/** Env files, private keys, keystores and credential files, which no agent may read. */
export function isSecretName(path: string): boolean {
  const name = path.toLowerCase().replace(BACKUP_ENDING, "");
  return isEnvFile(name) || SECRET_NAMES.some((pattern) => pattern.test(name));
}

export const holdsKey = (text: string) => SECRET_TEXTS.some((pattern) => pattern.test(text));

export const secretRefusal = (path: string) =>
  new AppError("forbidden", `${path} holds a key or other secrets, so agents cannot read it.`);
