import { areAlike } from "./likeness";

/** A page with more text than this is an article, even one about signing in or about errors. */
const SHORT = 1500;

const SIGN_IN_ADDRESS = /[/.](?:log[-_]?(?:in|on)|sign[-_]?in|sso|saml2?|oauth2?|authorize|auth)\b/i;
const PASSWORD_FIELD = /<input\b[^<>]{0,500}\btype=["']?password/i;
/** Each is a whole title or heading, or the part of one before or after a dash, a bar or a colon. */
const asTitle = (phrases: string) =>
  new RegExp(String.raw`(?:^|[-–—|:·] )(?:${phrases})[.…!?]*(?:$| ?[|:·]| [-–—])`, "im");
const SIGN_IN_TITLE = asTitle(
  "(?:please )?(?:log ?in|sign[ -]?in)(?: to .*| required)?|(?:authentication|subscription) required|subscribe to (?:read|continue).*|(?:your )?session (?:has )?expired",
);
const ERROR_TITLE = asTitle(
  [
    String.raw`(?:error |http )?[45]\d\d(?: error)?`,
    String.raw`(?:[45]\d\d )?(?:(?:page |file )?not found|forbidden|unauthori[sz]ed|access denied|too many requests|bad gateway|(?:internal )?server error|service (?:temporarily )?unavailable)`,
    "error|oops|something went wrong|(?:down for|under) maintenance|just a moment|attention required|are you a (?:robot|human)",
  ].join("|"),
);

export interface FetchedPage {
  /** The address that was asked for, and the one that it led to. */
  asked: string;
  url: string;
  bytes: Buffer;
  title: string;
  text: string;
}

/** What a page that came with a status of success seems to be instead; null if it seems to be what was asked for. */
export function doubtAbout(
  { asked, url, bytes, title, text }: FetchedPage,
  storedText?: string,
): string | null {
  const [from, to] = [asked, url].map((address) => address.replace(/[?#].*/, "")) as [string, string];
  if (SIGN_IN_ADDRESS.test(to) && !SIGN_IN_ADDRESS.test(from)) return "a sign-in page";
  // Whatever it looks like, a page that is much like the stored copy is a version of it.
  if (storedText && text.length > storedText.length / 2 && areAlike(storedText, text)) return null;

  const opening = `${title}\n${text.trimStart().split("\n", 1)[0]?.replace(/^#+ /, "")}`;
  const isShort = text.length < SHORT;
  if (isShort && (SIGN_IN_TITLE.test(opening) || PASSWORD_FIELD.test(bytes.toString("latin1"))))
    return "a sign-in page";
  if (isShort && ERROR_TITLE.test(opening)) return "an error page";
  if (!storedText) return null;
  if (new URL(to).pathname === "/" && new URL(from).pathname !== "/") return "the site's front page";
  // This also catches such pages in other languages, and the opening lines that a paywall leaves.
  return isShort && text.length < storedText.length / 10 ? "a page with hardly any of the text" : null;
}
