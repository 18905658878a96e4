import { oneLine, plural } from "@/lib/core/text";
import { rankPassages, type RankedPassage } from "@/lib/sources/passages";
import { splitPassages } from "@/lib/sources/split-passages";
import { readSource } from "@/lib/tfw/evidence/source-file";
import { fenced, paragraphs } from "@/lib/tfw/markdown/write";
import { estimateTokens } from "../measure";
import type { Source, StageRequest } from "../types";
import { passageHeading } from "./cited-passages";
import { fitting, type Section } from "./section";

/** How many passages all the queries bring together, unless that leaves each with fewer than `LEAST_EACH`. */
const USUAL_COUNT = 24;
const LEAST_EACH = 3;
/** An HL opens with its question. */
const HL_OPENING = 1500;

/** What the passages are to answer, the most particular first. */
export function queriesOf({
  stage,
  item,
  material,
}: Pick<StageRequest, "stage" | "item" | "material">): string[] {
  const { task, iteration, focus, hypotheses, hl } = material;
  const statements = stage.each === "hypotheses" ? [] : hypotheses.map(({ statement }) => statement);
  const own = stage.each === "sources" ? undefined : item;
  return [own, iteration?.focus ?? focus, task?.title, ...statements, hl?.text.slice(0, HL_OPENING)].flatMap(
    (query) => query || [],
  );
}

/** Each query's best passage, then each one's second best, so that no hypothesis goes without. */
function bestOf(request: StageRequest, sources: Source[]): RankedPassage[] {
  const bodies = sources.map(({ id, key, text }) => ({ id, key, text: readSource(text).body }));
  const queries = queriesOf(request);
  const each = Math.max(LEAST_EACH, Math.ceil(USUAL_COUNT / queries.length));
  const best = queries
    .flatMap((query) => rankPassages(bodies, query, each).map((passage, place) => ({ passage, place })))
    .sort((a, b) => a.place - b.place)
    .map(({ passage }) => passage);
  if (best.length) return [...new Map(best.map((one) => [`${one.source} ${one.text}`, one])).values()];
  // No word matches where the sources are in another language than the question.
  return bodies.slice(0, USUAL_COUNT).flatMap(({ id, text }) =>
    splitPassages(text.slice(0, 3000))
      .slice(0, 1)
      .map((one) => ({ ...one, source: id })),
  );
}

/** For an agent that cannot search the sources. `shown` are the passages that the prompt has already. */
export function bestPassages(
  request: StageRequest,
  sources: Source[],
  shown: { source: string; text: string }[],
  tokens: number,
): Section {
  const isShown = ({ source, text }: RankedPassage) =>
    shown.some((one) => one.source === source && oneLine(one.text).includes(oneLine(text)));
  const { kept, dropped } = fitting(
    bestOf(request, sources)
      .filter((passage) => !isShown(passage))
      .map(({ source, page, text }) => {
        const heading = passageHeading(
          source,
          page,
          sources.find(({ id }) => id === source),
        );
        return { entry: paragraphs(heading, fenced(text)) };
      }),
    tokens,
  );
  return {
    title: "Best passages",
    lead: "A program chose these by their words. They are only a part of the sources, so what they do not say may still be there.",
    entries: kept.map(({ entry }) => entry),
    leftOut: dropped.length ? `There was no room for ${plural(dropped.length, "more passage")}.` : undefined,
  };
}

/** For the agent of one source: all of it if that fits, and otherwise its best passages. */
export function ownSource(request: StageRequest, source: Source, tokens: number): Section {
  const title = `The text of ${source.id}`;
  const { body } = readSource(source.text);
  if (estimateTokens(body) <= tokens)
    return { title, lead: "This is your item, whole.", entries: [fenced(body)] };
  return {
    ...bestPassages(request, [source], [], tokens),
    title,
    leftOut: `There was no room for all of ${source.id}, so only its best passages are given.`,
  };
}
