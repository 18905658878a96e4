import { stageLevels, upstreamOf, type ResolvedStage } from "@/lib/swarms/stages";

export const NODE = { width: 168, height: 68 };
const STEP = { x: NODE.width + 44, y: NODE.height + 16 };

/** Left to right; stages that can run at once stand above each other. A cycle has no order, so it is a row. */
export function placeStages(stages: ResolvedStage[]) {
  const columns = stageLevels(stages).flatMap((level) =>
    level.some(({ inputs }) => level.some(({ id }) => inputs.includes(id)))
      ? level.map((stage) => [stage])
      : [level],
  );
  return columns.flatMap((column, x) =>
    column.map((stage, y) => ({
      stage,
      position: { x: x * STEP.x, y: (y - (column.length - 1) / 2) * STEP.y },
    })),
  );
}

/** The smallest scale at which a stage can be read. */
export const MIN_ZOOM = 0.75;
/** The canvas's left and right margins, added together. */
export const PADDING = 48;
/** By the most stages that stand above each other. Beyond these, the canvas is as high as they need. */
const CANVAS_HEIGHTS = [176, 240, 256];

type Places = ReturnType<typeof placeStages>;

export const graphHeight = (places: Places) =>
  2 * Math.max(...places.map(({ position }) => position.y)) + NODE.height;

export function canvasHeight(places: Places): number {
  const tall = graphHeight(places);
  return CANVAS_HEIGHTS[(tall - NODE.height) / STEP.y] ?? Math.max(320, tall * MIN_ZOOM + PADDING);
}

/** A stage often reads all before it. Links that a longer way implies are drawn only into the selected stage. */
export function linksOf(stages: ResolvedStage[], selected: string) {
  return stages.flatMap(({ id, inputs }) =>
    stages
      .filter((source) => inputs.includes(source.id))
      .map(({ id: source }) => ({ source, target: id, cyclic: upstreamOf(stages, source).has(id) }))
      .filter(
        ({ source, cyclic }) =>
          id === selected ||
          cyclic ||
          !inputs.some((other) => other !== source && upstreamOf(stages, other).has(source)),
      ),
  );
}
