import type { Outline, PassageBlock } from "../markdown/outline";
import type { ConfigurationFact } from "../types";
import type { Warn } from "../yaml";
import { valueAt } from "./columns";
import { fromEntry, fromList, LABELLED, NEXT_SENTENCE } from "./configuration-prose";
import { fromTable } from "./configuration-tables";
import { isAboutConfigurations, readId } from "./configuration-words";
import { bySentence, entriesOf } from "./entries";

/** One entry for each configuration: the first description of its choices, and the last word on its fate. */
export function mergeConfigurations<Fact extends ConfigurationFact>(facts: Fact[]): Fact[] {
  const merged = new Map<string, Fact>();
  for (const fact of facts) {
    const known = merged.get(fact.id) ?? fact;
    const judged = fact.outcome === "open" || fact.outcome === known.outcome ? known : fact;
    merged.set(fact.id, {
      ...judged,
      choices: known.choices.length > 0 ? known.choices : fact.choices,
      reason: judged.reason ?? (judged.outcome === "eliminated" ? fact.reason : null),
      notes: judged.notes ?? fact.notes ?? known.notes,
    });
  }
  return [...merged.values()];
}

/** `judges` is false before Challenge, where a tick or "viable" says only that a configuration is worth a look. */
export function readConfigurations(whole: Outline, judges: boolean, warn: Warn) {
  const isOwn = ({ section }: PassageBlock) =>
    isAboutConfigurations(section.topic) || section.topic === "pairs";
  const outline = bySentence(
    whole,
    (passage) => isOwn(passage) || LABELLED.test(passage.text),
    NEXT_SENTENCE,
  );
  const found = outline.blocks.map((block) => ({
    topic: block.section.topic,
    facts: block.type === "table" ? fromTable(block, judges, warn) : fromList(block, judges),
  }));
  const survives = ({ outcome }: ConfigurationFact) => outcome === "survived";
  const listed = found.flatMap(({ facts }) => facts);
  const hasList = found.some(({ topic, facts }) => topic !== "unexpected" && facts.some(survives));

  // Tables and lists have the last word, and prose fills their gaps. After them, a heading "C1" is a finding.
  const judged = new Set(listed.flatMap(({ id, outcome }) => (outcome === "open" ? [] : id)));
  const isFinding = ({ type, text, section: { topic } }: PassageBlock) =>
    type === "heading" &&
    (text.endsWith("?") || topic === "unexpected" || (hasList && topic !== "eliminated"));
  const isRemark = ({ id, outcome, choices }: ConfigurationFact) =>
    outcome === "open" && choices.length === 0 && listed.length > 0 && !listed.some((fact) => fact.id === id);
  const described = entriesOf(outline, readId, (passage) => isOwn(passage) && !isFinding(passage))
    .flatMap((entry) => fromEntry(entry, judges))
    .filter((fact) => !judged.has(fact.id) && !isRemark(fact) && !(hasList && survives(fact)));
  const listsSurvivors =
    hasList || (found.some(({ topic }) => topic === "survivors") && described.some(survives));
  const merged = mergeConfigurations([...listed, ...described]);
  if (!judges)
    return {
      configurations: merged.map((fact): ConfigurationFact =>
        survives(fact) ? { ...fact, outcome: "open" } : fact,
      ),
    };
  const unread = outline.blocks.find(
    (block) =>
      block.section.topic === "survivors" &&
      (block.type === "table"
        ? block.rows.some((row) => valueAt(row, 0))
        : /^[^{]*\b[CС]\d/.test(block.text)),
  );
  if (unread && !listsSurvivors && unread.type !== "heading")
    warn(unread.line, "No survivor could be read here. List them by id, as in: Survivors: C2, C4.");
  return {
    configurations: merged,
    listsSurvivors: listsSurvivors || undefined,
  };
}
