/** Stands in a stored address where a secret stood. */
const HIDDEN = "HIDDEN";

const ADDRESS = /https?:\/\/[^\s<>"`|)\]]+/gi;
const USER_AND_PASSWORD = /^(https?:\/\/)[^/?#]*@/i;
const PARAMETER = /([?&;#])([^=&;#?]{1,60})=([^&;#?]+)/g;
const SECRET_NAME =
  /token$|secret|passw|passcode|credential|signature|(?:api|access|auth|private|resource|subscription|rl)[-_]?key|sess(?:ion)?[-_]?id|(?:^|[-_])(?:sig|pwd?|pass|auth|authorization|jwt|hmac|otp|bearer)$/i;
/** These also name ordinary things, as in `?key=SHOP-12`, so only a long value counts. */
const DOUBTFUL_NAME = /^(?:key|code|session|sid|ticket|share|access)$/i;
const LONG_VALUE = 16;
/** A JSON Web Token, or a token whose issuer gives it a prefix, anywhere in an address. */
const KNOWN_TOKEN =
  /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|\b(?:gh[pousr]_|github_pat_|glpat-|xox[abps]-)[\w-]{16,}/g;

const isSecret = (name: string, value: string) =>
  SECRET_NAME.test(name) || (DOUBTFUL_NAME.test(name) && value.length >= LONG_VALUE);

/** An address that can be stored and exported: without its password, and with its tokens hidden. */
export const withoutSecrets = (address: string) =>
  address
    .replace(USER_AND_PASSWORD, "$1")
    .replace(PARAMETER, (whole, mark: string, name: string, value: string) =>
      isSecret(name, value) ? `${mark}${name}=${HIDDEN}` : whole,
    )
    .replace(KNOWN_TOKEN, HIDDEN);

/** Whether a stored address lacks a part, and so cannot be opened again. */
export const hasHiddenSecret = (address: string) => new RegExp(`\\b${HIDDEN}\\b`).test(address);

/** A page may repeat the secrets of its own address, in a link, a title or an error message. */
export function hideSecretsOf(address: string | undefined, text: string): string {
  if (!address || withoutSecrets(address) === address) return text;
  const values = [...address.matchAll(PARAMETER)].flatMap(([, , name = "", value = ""]) =>
    isSecret(name, value) ? [value, new URLSearchParams(`v=${value}`).get("v") ?? value] : [],
  );
  // A short value, such as 1234, would also match the page's own words. It is hidden only inside addresses.
  const secrets = [...values, ...(address.match(KNOWN_TOKEN) ?? [])].filter(({ length }) => length >= 8);
  return secrets
    .flatMap((secret) => [secret, encodeURIComponent(secret), secret.replace(/[_*]/g, "\\$&")])
    .reduce((hidden, secret) => hidden.replaceAll(secret, HIDDEN), text.replace(ADDRESS, withoutSecrets));
}
