import { oneLine, plural } from "@/lib/core/text";
import { fenced, paragraphs } from "@/lib/tfw/markdown/write";
import { itemLabel } from "../../read-items";
import { readsSources } from "../citing";
import { materialsOf } from "../context-items";
import { splitItems } from "../joined-items";
import { estimateTokens } from "../measure";
import type { EarlierFinding, StageRequest } from "../types";
import { bestPassages, ownSource } from "./best-passages";
import { citedPassages, quotationsIn, type CitingText } from "./cited-passages";
import { fitting, someOf, type Section } from "./section";
import { sourceList } from "./source-list";

/** In tokens. A model with a small context window gets less. */
export const BUDGETS = {
  list: 6000,
  unopened: 1000,
  findings: 6000,
  cited: 12_000,
  best: 4000,
  ownSource: 12_000,
};

/** What a stage is told of the evidence, in about `room` tokens at most. */
export function evidenceSections(request: StageRequest, room = Infinity): Section[] {
  const { material, stage, item, sources = [], otherSources = [] } = request;
  const all = [...sources, ...otherSources];
  const byId = new Map(all.map((source) => [source.id, source]));
  const own = stage.each === "sources" ? byId.get(/^S\d+/.exec(item ?? "")?.[0] ?? "") : undefined;
  const wantsText = !!own || (sources.length > 0 && !readsSources(request));
  let left = room;
  /** A part gets at most this share of the room that the parts before it have left. */
  const budget = (part: keyof typeof BUDGETS, share: number) => Math.min(BUDGETS[part], left * share);
  const spend = (section: Section) => ((left -= estimateTokens(section.entries.join(""))), section);

  const quotations = quotationsIn(citingTexts(request), byId, material.task?.key);
  const wanted = new Set([...quotations.map(({ source }) => source), ...(own ? [own.id] : [])]);
  const sections = [spend(sourceList(all, wanted, budget("list", 1 / 4)))];
  if (request.unopened?.length) sections.push(spend(unopened(request.unopened, budget("unopened", 1 / 8))));
  if (material.earlierFindings?.length)
    sections.push(spend(earlierFindings(material.earlierFindings, budget("findings", 1 / 3))));
  const cited = citedPassages(quotations, byId, budget("cited", wantsText ? 2 / 3 : 1));
  if (quotations.length) sections.push(spend(cited.section));
  if (own) sections.push(ownSource(request, own, budget("ownSource", 1)));
  else if (wantsText) sections.push(bestPassages(request, sources, cited.shown, budget("best", 1)));
  return sections.filter(({ entries, leftOut }, index) => index === 0 || entries.length > 0 || leftOut);
}

/** The texts of a prompt that may cite sources, those that matter most to this agent first. */
export function citingTexts(request: StageRequest): CitingText[] {
  const { item = "", notes = [], material } = request;
  const materials = materialsOf(request);
  const textsOf = (...kinds: string[]) =>
    materials.flatMap(({ kind, text }) => (text && kinds.includes(kind) ? text : [])).reverse();
  const inputs = textsOf("input");
  const onItem = item ? inputs.flatMap(splitItems).filter(({ label }) => label === itemLabel(item)) : [];
  const current = [item, ...onItem.map(({ output }) => output), ...notes.map(({ text }) => text), ...inputs];
  return [
    ...current.map((text) => ({ text })),
    ...(material.earlierFindings ?? []).map((finding) => ({ text: finding.text, earlier: nameOf(finding) })),
    ...material.earlierResults.map(({ path, text }) => ({ text, earlier: oneLine(path) })).reverse(),
    ...textsOf("hl", "spec", "result").map((text) => ({ text })),
    ...textsOf("document")
      .reverse()
      .map((text) => ({ text })),
  ];
}

function unopened(flags: string[], tokens: number): Section {
  const { kept, dropped } = fitting(
    flags.map((flag) => ({ entry: fenced(flag) })),
    tokens,
  );
  return {
    title: "Unopened addresses",
    lead: "A program flagged these in the earlier stages' files. They are no evidence.",
    entries: kept.map(({ entry }) => entry),
    leftOut: dropped.length ? `There was no room for ${plural(dropped.length, "more flag")}.` : undefined,
  };
}

const nameOf = ({ id, iteration, hypotheses }: EarlierFinding) =>
  `${id} of iteration ${iteration} (for ${hypotheses.join(", ")})`;

function earlierFindings(findings: EarlierFinding[], tokens: number): Section {
  const { kept, dropped } = fitting(
    findings.map((finding) => ({
      finding,
      entry: paragraphs(`### ${nameOf(finding)}`, fenced(finding.text)),
    })),
    tokens,
  );
  return {
    title: "Earlier findings",
    lead: "Earlier verdicts name these as their evidence. Each iteration numbers its findings anew.",
    entries: kept.map(({ entry }) => entry),
    leftOut: dropped.length
      ? `There was no room for ${plural(dropped.length, "finding")}: ${someOf(dropped.map(({ finding }) => nameOf(finding)))}.`
      : undefined,
  };
}
