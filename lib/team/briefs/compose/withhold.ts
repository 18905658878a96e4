import type { Nodes } from "mdast";
import { visit } from "unist-util-visit";
import { withoutSecrets } from "@/lib/sources/store/hide-secrets";

const ADDRESS = /\b(?:[a-z][a-z\d+.-]{1,20}:\/\/|www\.)[^\s<>"`]*[^\s<>"`.,;:!?)\]”]/gi;
const LOGIN = /(?<=:\/\/)[^/?#]*@/;
const EMAIL = /[\p{L}\d._+-]{1,64}(?:@|%40)(?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2,24}/gu;
/** A board may be reached under other names than its public one, so its pages are known by their paths too. */
const BOARD_PATH =
  /^\/(?:p\/[^/]+\/(?:tasks|files|runs|swarms|experiments|hypotheses)\b|(?:shared|invite|reset)\/[\w.-]{40})/;
/** What XML cannot hold, and the marks that reorder the text around them. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\p{Cs}\ufffe\uffff\u202a-\u202e\u2066-\u2069]/gu;

function leadsIntoBoard(address: string, boardUrl: string) {
  if (!URL.canParse(address)) return false;
  const { origin, pathname } = new URL(address);
  return origin === new URL(boardUrl).origin || BOARD_PATH.test(pathname);
}

/** A brief is made to be sent, so it holds no e-mail address, no secret in an address and no way into the board. */
export const withheld = (text: string, boardUrl: string) =>
  text
    .replace(UNPRINTABLE, "")
    .replace(ADDRESS, (address) =>
      leadsIntoBoard(address, boardUrl) ? "[internal link]" : withoutSecrets(address.replace(LOGIN, "")),
    )
    .replace(EMAIL, "[e-mail address]");

export function withholdFrom(tree: Nodes, boardUrl: string): void {
  visit(tree, (node) => {
    if ("value" in node) node.value = withheld(node.value, boardUrl);
  });
}
