import { loopOf, loopsOf } from "@/lib/swarms/loops";
import { dependenciesOf, listOf, stageLevels, upstreamOf, type ResolvedStage } from "@/lib/swarms/stages";

export const NODE_WIDTH = 168;
const PLAIN_HEIGHT = 68;
/** What a stage's items, its condition and its outcomes each add to its height. */
const LINE_HEIGHT = 16;
/** Between columns, between stages that stand above each other, and between rows. Links run in the first and last. */
const GAP = { x: 44, y: 18, row: 56 };
const STEP = NODE_WIDTH + GAP.x;
/** Around the graph, for the links that run along its sides. */
const MARGIN = { x: 28, y: 40 };
/** The smallest scale at which a stage can be read. */
const MIN_ZOOM = 0.75;

export interface Place {
  stage: ResolvedStage;
  position: { x: number; y: number };
  row: { top: number; bottom: number };
}

export type Layout = ReturnType<typeof layOut>;

/** Stages that can run at once share a column. A cycle has no order, so each of its stages has its own. */
function columnsOf(stages: ResolvedStage[]): ResolvedStage[][] {
  const loops = loopsOf(stages);
  // Outside a loop, whoever reads one of its stages waits for all of it.
  const waiting = stages.map((stage) => {
    const others = dependenciesOf(stage).flatMap((id) => loopOf(loops, id) ?? []);
    const ends = others.filter((loop) => !loop.stages.includes(stage.id)).map(({ to }) => to);
    return { id: stage.id, inputs: [...dependenciesOf(stage), ...ends], stage };
  });
  return stageLevels(waiting).flatMap((level) =>
    level.some(({ inputs }) => level.some(({ id }) => inputs.includes(id)))
      ? level.map(({ stage }) => [stage])
      : [level.map(({ stage }) => stage)],
  );
}

/** Left to right, and on into further rows like text, so that the whole graph fits a canvas of this width. */
export function layOut(stages: ResolvedStage[], canvasWidth: number) {
  const lines = stages.map((stage) => [stage.each, stage.if, stage.outcomes].filter(Boolean).length);
  const node = { width: NODE_WIDTH, height: PLAIN_HEIGHT + LINE_HEIGHT * Math.max(...lines) };
  const heightOf = (count: number) => count * (node.height + GAP.y) - GAP.y;
  const widthOf = (count: number) => count * STEP - GAP.x + 2 * MARGIN.x;

  const columns = columnsOf(stages);
  const room = Math.max(1, Math.floor((canvasWidth / MIN_ZOOM - widthOf(0)) / STEP));
  const perRow = Math.ceil(columns.length / Math.ceil(columns.length / room));
  const places: Place[] = [];
  let top = MARGIN.y;
  for (let first = 0; first < columns.length; first += perRow) {
    const inRow = columns.slice(first, first + perRow);
    const row = { top, bottom: top + heightOf(Math.max(...inRow.map(({ length }) => length))) };
    inRow.forEach((column, x) => {
      const start = (row.top + row.bottom - heightOf(column.length)) / 2;
      for (const [y, stage] of column.entries())
        places.push({
          stage,
          row,
          position: { x: MARGIN.x + x * STEP, y: start + y * (node.height + GAP.y) },
        });
    });
    top = row.bottom + GAP.row;
  }

  const [width, height] = [widthOf(perRow), top - GAP.row + MARGIN.y];
  // The canvas's height must not follow its width smoothly, or a scroll bar could come and go for ever.
  const canvasHeight = Math.ceil(height > 280 ? height * MIN_ZOOM : height);
  const zoom = Math.min(1, canvasWidth / width, canvasHeight / height);
  const viewport = { zoom, x: (canvasWidth - width * zoom) / 2, y: (canvasHeight - height * zoom) / 2 };
  return { places, node, canvasHeight, viewport };
}

/** How many other stages come before one that is dropped here. */
export function turnAt({ places, node }: Layout, id: string, { x, y }: Place["position"]): number {
  const middle = y + node.height / 2;
  const rows = places.map(({ row }) => row);
  const row = rows.find(({ bottom }) => middle < bottom + GAP.row / 2) ?? rows.at(-1);
  return places.filter((other) => {
    if (other.stage.id === id) return false;
    if (other.row !== row) return other.row.top < middle;
    return Math.abs(other.position.x - x) < 30 ? other.position.y < y : other.position.x < x;
  }).length;
}

export interface Link {
  source: string;
  target: string;
  /** A `list` gives its target the items, a `branch` its condition, and a `loop` leads back to where a round starts. */
  kind: "input" | "list" | "branch" | "loop" | "cycle";
  /** The height at which it passes other stages. A link to the next column needs none. */
  lane?: number;
}

/** A stage often reads all before it. Inputs that a longer way implies are drawn only into the selected stage. */
export function linksOf({ places }: Layout, selected: string): Link[] {
  const stages = places.map(({ stage }) => stage);
  const upstream = new Map(stages.map(({ id }) => [id, upstreamOf(stages, id)]));

  function kindOf(source: string, reader: ResolvedStage): Link["kind"] | undefined {
    const before = dependenciesOf(reader);
    if (!before.includes(source)) return undefined;
    if (upstream.get(source)?.has(reader.id)) return "cycle";
    if (reader.if?.stage === source) return "branch";
    if (listOf(reader)?.stage === source) return "list";
    const isImplied = before.some((other) => other !== source && upstream.get(other)?.has(source));
    return isImplied && reader.id !== selected ? undefined : "input";
  }

  return places.flatMap((to) =>
    places.flatMap((from) => {
      const ends = { source: from.stage.id, target: to.stage.id };
      const kind = kindOf(ends.source, to.stage);
      const distance = to.position.x - from.position.x;
      const isNext = from.row === to.row && distance === STEP;
      // A longer link runs higher, so that two into one stage can be told apart.
      const lane = isNext ? undefined : to.row.top - Math.min(22, 8 + (3 * Math.abs(distance)) / STEP);
      const links: Link[] = kind ? [{ ...ends, kind, lane }] : [];
      if (from.stage.repeat?.from === ends.target)
        links.push({ ...ends, kind: "loop", lane: to.row.bottom + 20 });
      return links;
    }),
  );
}
