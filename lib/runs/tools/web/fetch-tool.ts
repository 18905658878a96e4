import { tool, zodSchema, type ToolSet } from "ai";
import { z } from "zod";
import { AppError } from "@/lib/core/errors";
import { addressesIn, webAddress } from "@/lib/sources/address";
import type { Extracted } from "@/lib/sources/extract/extract-source";
import { readPage } from "@/lib/sources/store/read-content";
import { fenced, paragraphs } from "@/lib/tfw/markdown/write";
import { fromJson } from "../../snapshot";
import { heldPageAt, holdPage, storedTextAt } from "../../sources/hold-page";
import { idOf } from "../../sources/pages";
import { readSourcesOfRun, sourceOf, type RunRef } from "../../sources/sources-of-run";
import type { Allowance } from "../allowance";
import { showPiece } from "../source-tools";
import type { GivenAddresses } from "./given-addresses";
import type { ScopeRules } from "./scope-rules";

const INPUT = zodSchema(
  z.object({
    url: z.string().max(2000),
    fromLink: z.int().min(0).optional().describe("To list more of its links, in place of its text"),
  }),
);

const DESCRIPTION =
  "Read a public web page or PDF. It becomes a source, with an id to cite it by. Only an address from a person, a search result, a source or a page that you fetched is opened, so copy it exactly. Each counts like a file that you open.";

type Link = NonNullable<Extracted["links"]>[number];

interface Fetcher {
  run: RunRef;
  stage: string;
  allowance: Allowance;
}

/** `room` is how many characters one result may have. */
export async function fetchTool(
  { run, stage, allowance }: Fetcher,
  addresses: GivenAddresses,
  rules: ScopeRules,
  room: number,
): Promise<ToolSet> {
  const allowed = await addresses.allowedSince();
  // Each address is requested once, even if that fails. By repeating a few links, a model could spell out any text.
  const pages = new Map<string, ReturnType<typeof open>>();

  async function open(address: string, signal?: AbortSignal) {
    const held = await heldPageAt(run, stage, address);
    if (held) return held;
    const { admitAddress } = rules;
    const page = await readPage(address, { signal, admitAddress }, await storedTextAt(run, address));
    if (page.doubt)
      throw new AppError("upstream", `The address gives what looks like ${page.doubt}, which is no source.`);
    rules.admitPage(address, page.details.published);
    const links = inTextFirst(page.links, page.body);
    const own = [...new Set([address, webAddress(page.finalUrl) ?? address])];
    await addresses.found([
      ...own,
      ...links.flatMap(({ url }) => webAddress(url) ?? []),
      ...addressesIn(page.body),
    ]);
    return holdPage(run, stage, { ...page, addresses: own, links });
  }

  return {
    fetch_page: tool({
      description: allowed.length
        ? `${DESCRIPTION} A person has allowed these: ${allowed.join(" ")}`
        : DESCRIPTION,
      inputSchema: INPUT,
      async execute({ url, fromLink }, { abortSignal: signal }) {
        // First of all, because even looking a name up would send it out.
        const address = await addresses.admit(url);
        rules.admitAddress(address);
        allowance.takeFile(address);
        const opening = pages.get(address) ?? open(address, signal);
        pages.set(address, opening);
        const page = await opening;
        const links = fromJson<Link[]>(page.links);
        if (fromLink) return listLinks(links, fromLink, room) || "It has no more links.";
        // The task's document may stand for the page, with what people have said of it.
        const [source = sourceOf(page)] = await readSourcesOfRun(run, [idOf(page)]);
        return paragraphs(showPiece(source, room), listLinks(links, 0, room / 3));
      },
    }),
  };
}

/** The links in what was kept of a page matter more than those of its menus. */
function inTextFirst(links: Link[], text: string): Link[] {
  const start = text.slice(0, 200_000);
  const isInText = (link: Link) => link.text.length > 3 && start.includes(link.text);
  return [...links.filter(isInText), ...links.filter((link) => !isInText(link))];
}

function listLinks(links: Link[], from: number, room: number): string {
  const lines: string[] = [];
  for (const { url, text } of links.slice(from)) {
    if (lines.length && room < url.length + text.length) break;
    lines.push(`${text} ${url}`.trim());
    room -= url.length + text.length;
  }
  const next = from + lines.length;
  const more =
    next < links.length ? [`[${links.length - next} more: fetch it with "fromLink": ${next}]`] : [];
  return lines.length ? ["Its links:", fenced(lines.join("\n")), ...more].join("\n") : "";
}
