import type { Block, Outline } from "../markdown/outline";
import type { ConfigurationFact } from "../types";
import type { Warn } from "../yaml";
import { valueAt } from "./columns";
import { fromList } from "./configuration-lists";
import { fromTable } from "./configuration-tables";
import { isAboutConfigurations, readId, type Mention } from "./configuration-words";
import { isEditedOutcomes, withEditedOutcomes } from "./edited-outcomes";
import { outcomesIn } from "./outcome";

/** Of two mentions, the later counts if it judges otherwise. Where they agree, the one that is sure does. */
function counting<Fact extends Mention>(known: Fact, fact: Fact) {
  if (fact.settled || known.settled) return fact.settled ? fact : known;
  if (fact.outcome === "open") return known.outcome === "open" && !fact.sure ? fact : known;
  return fact.outcome === known.outcome && (known.sure || !fact.sure) ? known : fact;
}

/** One entry for each configuration: the first description of its choices, and the word on its fate that counts. */
export function mergeConfigurations<Fact extends ConfigurationFact>(facts: Fact[]): Fact[] {
  const merged = new Map<string, Fact>();
  for (const fact of facts) {
    const known = merged.get(fact.id) ?? fact;
    const judged = counting(known, fact);
    merged.set(fact.id, {
      ...judged,
      choices: known.choices.length > 0 ? known.choices : fact.choices,
      reason: judged.outcome === "eliminated" ? (judged.reason ?? fact.reason ?? known.reason) : null,
      notes: judged.notes ?? fact.notes ?? known.notes,
    });
  }
  return [...merged.values()];
}

/** The paragraph that each table or list follows within its section. */
function leadsOf(blocks: Block[]) {
  let lead = "";
  return blocks.map((block) => {
    const own = block.type === "text" ? "" : lead;
    if (block.type !== "item") lead = block.type === "text" && !readId(block.text) ? block.text : "";
    return own;
  });
}

const UNJUDGED = { outcome: "open", sure: true } as const;
const survives = ({ outcome }: Mention) => outcome === "survived";
const ID_IN_TEXT = /(?<!\p{L})[CС]\d+/gu;

/** A row or a line among the survivors that was not read as any: "all disk variants", "everything but C3". */
function unreadSurvivors(block: Block, facts: Mention[], hasList: boolean) {
  if (block.section.topic !== "survivors" && !(block.type !== "table" && /^surviv[^:]*: /i.test(block.text)))
    return false;
  if (block.type === "table")
    return (
      block.rows.some((row) => valueAt(row, 0) && !facts.some(({ line }) => line === row.line)) &&
      !(hasList && facts.length === 0)
    );
  if (block.type === "heading" || facts.length > 0 || /^(?:\{|none|нет)/i.test(block.text)) return false;
  return !hasList || (block.type === "item" && block.level === 1);
}

/** Without a list of survivors, a line about a configuration's fate may be all that says it. */
function warnOfUnreadOutcomes({ passages }: Outline, configurations: ConfigurationFact[], warn: Warn) {
  const known = new Set(configurations.flatMap(({ id, outcome }) => (outcome === "open" ? [] : id)));
  for (const [at, { text, line, type, section }] of passages.entries()) {
    const id = text.match(ID_IN_TEXT)?.find((each) => !known.has(each.replace("С", "C")));
    const below = type === "heading" ? passages.slice(at + 1, at + 4).map((next) => next.text) : [];
    const isJudged =
      (type === "heading" && section.topic === "eliminated") ||
      outcomesIn([text, ...below].join(". ")).length > 0;
    if (id && isJudged && (isAboutConfigurations(section.topic) || section.topic === "pairs"))
      warn(line, `No outcome is read for ${id} here. List it by id, as in: Eliminated: ${id} — reason.`);
  }
}

/** `judges` is false before Challenge, where a tick or "viable" says only that a configuration is worth a look. */
export function readConfigurations(outline: Outline, judges: boolean, warn: Warn) {
  const blocks = outline.blocks.filter((block) => !isEditedOutcomes(block));
  const leads = leadsOf(blocks);
  // Lists of eliminated things also name hypotheses and, in stages before Challenge, products such as S3.
  const isConfiguration = ({ id }: Mention) => (judges ? !/^[HDQ]\d/.test(id) : readId(id));
  const found = blocks.map((block, at) => {
    const lead = leads[at] ?? "";
    if (block.type === "table") return { block, facts: fromTable(block, lead, judges, warn) };
    return { block, facts: fromList(block, lead).filter(isConfiguration) };
  });
  const hasList = found.some(
    ({ block, facts }) =>
      facts.some(survives) &&
      (block.section.topic === "survivors" ||
        (block.type !== "table" && /^(?:surviv|выжи)/i.test(block.text))),
  );

  const mayJudge = ({ outcome, settled }: Mention) => judges || outcome === "eliminated" || settled;
  const mentions = found.flatMap(({ facts }) =>
    facts.map((fact) => (mayJudge(fact) ? fact : { ...fact, ...UNJUDGED })),
  );
  const claims = new Set(mentions.map(({ id, outcome }) => `${id} ${outcome}`));
  const isDisputed = (id: string) => claims.has(`${id} survived`) && claims.has(`${id} eliminated`);
  const configurations = mergeConfigurations(mentions).map(({ settled, ...fact }) => ({
    ...fact,
    sure: settled || (fact.sure && !isDisputed(fact.id)),
  }));
  if (!judges) return { configurations };

  const unread = found.filter(({ block, facts }) => unreadSurvivors(block, facts, hasList));
  for (const { block } of unread)
    warn(block.line, "Not every survivor could be read here. List them by id, as in: Survivors: C2, C4.");
  if (!hasList && unread.length === 0) warnOfUnreadOutcomes(outline, configurations, warn);
  return {
    configurations: withEditedOutcomes(configurations, outline),
    listsSurvivors: (hasList && unread.length === 0) || undefined,
  };
}
