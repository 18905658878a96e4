import { storable } from "@/lib/core/storable";
import { oneLine, plural } from "@/lib/core/text";
import { rankPassages } from "@/lib/sources/passages";
import { nameOfSource } from "@/lib/tfw/evidence/citations";
import { hasFailed, isFound } from "@/lib/tfw/evidence/results";
import { readSource } from "@/lib/tfw/evidence/source-file";
import { inWords } from "@/lib/tfw/markdown/write";
import type { Flag } from "../events";
import type { RunRow } from "../run-row";
import { checkCitationsOfRun, type RunCitation } from "./check-citations";
import type { EvidenceCounts } from "./counts";
import { backingOfFindings } from "./findings";
import { unopenedAddresses } from "./unopened-addresses";

const MOST_NAMED = 20;
const LONGEST_QUOTE = 300;

export interface EvidenceCheck {
  counts: EvidenceCounts | null;
  /** Citations that do not hold. They earn the repair turn. */
  faults: Flag[];
  /** For that turn: what the sources say around each misquote. */
  passages: { source: string; text: string }[];
  /** For a person to judge. Asking the model again would only invite it to make a citation up. */
  doubts: Flag[];
}

export const NO_EVIDENCE: EvidenceCheck = { counts: null, faults: [], passages: [], doubts: [] };

/** False where the check would find nothing. It takes no time, so it may be asked under a lock. */
export const mayHaveEvidence = ({ has }: RunRow, output: string) =>
  has.sources || has.pages || /(?<![\p{L}\d])S\d|:\/\//iu.test(output);

/** Looks up an output's quotations and addresses. `before` is the output that a person has edited into this one. */
export async function checkEvidence(run: RunRow, output: string, before?: string): Promise<EvidenceCheck> {
  if (!mayHaveEvidence(run, output)) return NO_EVIDENCE;
  const citations = await checkCitationsOfRun(run, output);
  const unopened = await unopenedAddresses(run, output, before);
  // Without sources, nothing could have been cited.
  const hasSources = run.has.sources || run.has.pages;
  const findings = hasSources || citations.length ? backingOfFindings(output, citations) : [];
  const uncited = hasSources ? findings.filter(({ backing }) => backing === "none") : [];
  const quotations = citations.filter(({ quote }) => quote);
  const failed = eachOnce(citations.filter(({ result }) => hasFailed(result)));
  const named = failed.slice(0, MOST_NAMED);
  const counts = {
    findings: findings.length,
    citedFindings: findings.filter(({ backing }) => backing === "citation").length,
    quotations: quotations.length,
    quotationsFound: quotations.filter(({ result }) => isFound(result)).length,
  };
  return {
    counts: findings.length || citations.length ? counts : null,
    faults: [
      ...named.map(describeFailure),
      ...(failed.length > named.length
        ? [`${plural(failed.length - named.length, "more citation")} failed.`]
        : []),
    ].map((message) => ({ kind: "quote", message })),
    passages: named.flatMap(nearestPassage),
    doubts: [...uncitedFlags(uncited.map(({ name }) => name)), ...addressFlags(unopened)],
  };
}

const eachOnce = (citations: RunCitation[]) => [
  ...new Map(citations.map((citation) => [`${nameOfSource(citation)} ${citation.quote}`, citation])).values(),
];

const short = (text: string) =>
  text.length > LONGEST_QUOTE ? `${storable(text.slice(0, LONGEST_QUOTE))}…` : text;

function describeFailure(citation: RunCitation): string {
  const { result, quote, nearest, page, line } = citation;
  const source = nameOfSource(citation);
  if (result === "no-source") return `Line ${line} cites ${source}, and there is no such source.`;
  const instead = nearest
    ? `The nearest words there${page ? `, on page ${page},` : ""} are “${short(nearest)}”.`
    : "Nothing there is like it.";
  return `The quotation “${short(quote ?? "")}” on line ${line} is not in ${source}. ${instead}`;
}

/** Where no passage is like the quote, the one on the same subject may still be what was meant. */
function nearestPassage(citation: RunCitation) {
  const { cited, quote, passage } = citation;
  if (!cited || !quote) return [];
  const text = passage ?? rankPassages([{ ...cited, text: readSource(cited.text).body }], quote, 1)[0]?.text;
  return text ? [{ source: nameOfSource(citation), text: oneLine(text) }] : [];
}

function uncitedFlags(names: string[]): Flag[] {
  if (!names.length) return [];
  const more = names.length - MOST_NAMED;
  const listed = inWords([...names.slice(0, MOST_NAMED), ...(more > 0 ? [`${more} more`] : [])]);
  return [{ kind: "uncited", message: `No source is cited for ${listed}.` }];
}

function addressFlags(addresses: string[]): Flag[] {
  if (!addresses.length) return [];
  const them = addresses.length > 1 ? "these addresses, so they" : "this address, so it";
  const message = `No tool was seen to open, and nobody gave, ${them} may be made up: ${addresses.map(short).join(" ")}`;
  return [{ kind: "address", message }];
}
