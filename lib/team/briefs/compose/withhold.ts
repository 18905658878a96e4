import ipaddr from "ipaddr.js";
import type { Nodes, RootContent } from "mdast";
import { visit } from "unist-util-visit";
import { isPublicAddress } from "@/lib/sources/public-address";
import { withoutSecrets } from "@/lib/sources/store/hide-secrets";

const ADDRESS = /\b(?:[a-z][a-z\d+.-]{1,20}:\/\/|www\.)[^\s<>"`]*[^\s<>"`.,;:!?)\]”]/gi;
const LOGIN = /(?<=:\/\/)[^/?#]*@/;
const EMAIL = /[\p{L}\d._+-]{1,64}(?:@|%40)(?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2,24}/gu;
/** A board may be reached under other names than its public one, so its pages are known by their paths too. */
const BOARD_PATH = /^\/p\/[^/]+\/(?:tasks|files|runs|swarms|experiments|hypotheses)\b/;
/** A path of the board that lets its holder in. It is a secret with or without a host before it. */
const ENTRY_LINK =
  /(?<![\w.:/-])(?:https?:\/\/)?[\w.:[\]-]{0,260}\/(?:shared|invite|reset)\/[\w.-]{39,}[\w-]/g;
/** A name without a dot, or with an ending that only a private network resolves. */
const PRIVATE_NAME = /^[^.]+$|\.(?:local|localhost|localdomain|internal|intranet|corp|lan|home|home\.arpa)$/i;
const INTERNAL = "[internal link]";
/** What XML cannot hold, and the marks that reorder the text around them. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\p{Cs}\ufffe\uffff\u202a-\u202e\u2066-\u2069]/gu;

export interface Withholding {
  boardUrl: string;
  /** Whether the copy is for a link that anyone may open. It names no address on a private network either. */
  isShared: boolean;
}

function isPrivateHost(hostname: string) {
  const host = hostname.replace(/^\[|[\].]$/g, "");
  return ipaddr.isValid(host) ? !isPublicAddress(host) : PRIVATE_NAME.test(host);
}

function isInternal(written: string, { boardUrl, isShared }: Withholding) {
  const address = written.replace(/^(?=www\.)/i, "https://");
  if (!URL.canParse(address)) return false;
  const { host, hostname, pathname, protocol } = new URL(address);
  const isPrivate = protocol === "file:" || isPrivateHost(hostname);
  return host === new URL(boardUrl).host || BOARD_PATH.test(pathname) || (isShared && isPrivate);
}

/** A brief is made to be sent, so it holds no e-mail address, no secret in an address and no way into the board. */
export const withheld = (text: string, withholding: Withholding) =>
  text
    .replace(UNPRINTABLE, "")
    .replace(ENTRY_LINK, INTERNAL)
    .replace(ADDRESS, (address) =>
      isInternal(address, withholding) ? INTERNAL : withoutSecrets(address.replace(LOGIN, "")),
    )
    .replace(EMAIL, "[e-mail address]");

/** Markdown cuts an address such as `postgres://ada:pw@db.example/?password=x` in three, and no piece looks secret. */
function joinTexts(nodes: RootContent[]) {
  const whole: RootContent[] = [];
  for (const node of nodes) {
    const last = whole.at(-1);
    if (node.type !== "text" || last?.type !== "text") whole.push(node);
    else whole[whole.length - 1] = { type: "text", value: last.value + node.value };
  }
  return whole;
}

export function withholdFrom(tree: Nodes, withholding: Withholding): void {
  visit(tree, (node) => {
    if ("children" in node) Object.assign(node, { children: joinTexts(node.children) });
    if ("value" in node) node.value = withheld(node.value, withholding);
  });
}
