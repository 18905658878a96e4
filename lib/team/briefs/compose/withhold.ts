import type { Nodes } from "mdast";
import { visit } from "unist-util-visit";
import { withoutSecrets } from "@/lib/sources/store/hide-secrets";

/** Where the board is, and the path under which the project's pages are at any other address that it has. */
export interface Board {
  origin: string;
  projectPath: string;
}

const ADDRESS = /\b(?:[a-z][a-z\d+.-]{1,20}:\/\/|www\.)[^\s<>"`]*[^\s<>"`.,;:!?)\]”]/gi;
const LOGIN = /(?<=:\/\/)[^/?#]*@/;
const EMAIL = /[\p{L}\d._+-]{1,64}(?:@|%40)(?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2,24}/gu;
const SECRET_LINK = /^\/(?:shared|invite|reset)\/[\w.-]{40}/;
/** What XML cannot hold, and the marks that reorder the text around them. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\p{Cs}\ufffe\uffff\u202a-\u202e\u2066-\u2069]/gu;

function leadsIntoBoard(address: string, { origin, projectPath }: Board) {
  if (!URL.canParse(address)) return false;
  const url = new URL(address);
  return (
    url.origin === origin ||
    `${url.pathname}/`.startsWith(`${projectPath}/`) ||
    SECRET_LINK.test(url.pathname)
  );
}

/** A brief is made to be sent, so it holds no e-mail address, no secret in an address and no way into the board. */
export const withheld = (text: string, board: Board) =>
  text
    .replace(UNPRINTABLE, "")
    .replace(ADDRESS, (address) =>
      leadsIntoBoard(address, board) ? "[internal link]" : withoutSecrets(address.replace(LOGIN, "")),
    )
    .replace(EMAIL, "[e-mail address]");

export function withholdFrom(tree: Nodes, board: Board): void {
  visit(tree, (node) => {
    if ("value" in node) node.value = withheld(node.value, board);
  });
}
