import { isBlank, NOTHING } from "../markdown/inline";
import { linesOf, type Block, type Outline } from "../markdown/outline";
import { idsIn } from "../references";
import type { ConfigurationFact, Outcome } from "../types";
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

const UNJUDGED = { outcome: "open", sure: true } as const;

const isAmongSurvivors = (block: Block) =>
  block.section.topic === "survivors" ||
  (block.type !== "table" && /^(?:surviv|выжи)[^:]*: /i.test(block.text));

/** A row or a line among the survivors that was not read as any: "all disk variants", "everything but C3". */
function hasUnreadSurvivors(block: Block, facts: Mention[], hasList: boolean) {
  if (!isAmongSurvivors(block) || block.type === "heading") return false;
  const isEmpty =
    block.type === "table"
      ? !block.rows.some((row) => valueAt(row, 0))
      : NOTHING.test(block.text) || isBlank(block.text);
  if (facts.length === 0) return !isEmpty && (!hasList || (block.type === "item" && block.level === 1));
  const read = new Set(facts.map(({ line }) => line));
  return block.type === "table" && block.rows.some((row) => valueAt(row, 0) && !read.has(row.line));
}

/** Warns where a block that gave nothing seems to judge a configuration otherwise than it was read. */
function warnOfUnread(block: Block, outcomes: Map<string, Outcome>, hasList: boolean, warn: Warn) {
  const { topic, heading } = block.section;
  if (!isAboutConfigurations(topic) && topic !== "pairs") return;
  for (const { text, line } of linesOf(block)) {
    const id = text.split(". ").flatMap((sentence) => {
      const hints = outcomesIn(block.type === "heading" && topic === "eliminated" ? topic : sentence);
      return (hints.length > 0 ? idsIn(hasList ? sentence : `${sentence} ${heading?.text}`) : []).filter(
        (each) => {
          const outcome = outcomes.get(each) ?? "open";
          return (
            readId(each) &&
            (outcome === "open" ? !hasList : block.type !== "heading" && !hints.includes(outcome))
          );
        },
      );
    })[0];
    if (id)
      warn(line, `No outcome is read for ${id} here. List it by id, as in: Eliminated: ${id} — reason.`);
  }
}

/** `judges` is false before Challenge, where a tick or "viable" says only that a configuration is worth a look. */
export function readConfigurations(outline: Outline, judges: boolean, warn: Warn) {
  const blocks = outline.blocks.filter((block) => !isEditedOutcomes(block));
  // Lists of eliminated things also name hypotheses and, in stages before Challenge, products such as S3.
  const isConfiguration = ({ id }: Mention) => (judges ? !/^[HDQ]\d/.test(id) : readId(id));
  let paragraph = "";
  const found = blocks.map((block) => {
    // A table or a list is introduced by the paragraph before it.
    const lead = block.type === "text" ? "" : paragraph;
    if (block.type !== "item") paragraph = block.type === "text" && !readId(block.text) ? block.text : "";
    if (block.type === "table") return { block, facts: fromTable(block, lead, judges, warn) };
    return { block, facts: fromList(block, lead).filter(isConfiguration) };
  });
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

  const hasList = found.some(
    ({ block, facts }) => isAmongSurvivors(block) && facts.some(({ outcome }) => outcome === "survived"),
  );
  const outcomes = new Map(configurations.map(({ id, outcome }) => [id, outcome]));
  let listsSurvivors = hasList || undefined;
  for (const { block, facts } of found)
    if (hasUnreadSurvivors(block, facts, hasList)) {
      warn(block.line, "Not every survivor could be read here. List them by id, as in: Survivors: C2, C4.");
      listsSurvivors = undefined;
    } else if (facts.length === 0) warnOfUnread(block, outcomes, hasList, warn);
  return { configurations: withEditedOutcomes(configurations, outline), listsSurvivors };
}
