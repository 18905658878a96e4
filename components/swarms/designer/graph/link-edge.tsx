import { BaseEdge, EdgeLabelRenderer, getBezierPath, type Edge, type EdgeProps } from "@xyflow/react";
import { Repeat, X } from "lucide-react";
import { plural } from "@/lib/core/text";
import { setInput } from "@/lib/swarms/design/reshape";
import { stageTitle } from "@/lib/swarms/stages";
import { useDesign } from "../design-context";
import type { Link } from "./layout";

export type LinkEdgeType = Edge<Pick<Link, "kind" | "lane">>;

type Ends = Pick<EdgeProps, "sourceX" | "sourceY" | "targetX" | "targetY">;

const CORNER = 8;
/** A loop leaves and arrives below the dots, clear of the other links. */
const LOOP_DROP = 20;
const ARROWHEAD = "m-6,-4 l6,4 l-6,4";
const DASHES: Partial<Record<Link["kind"], string>> = { branch: "6 4", cycle: "2 3" };

/** Out into the gap beside the source, along the lane, and in from the gap beside the target. */
function pathAlong(lane: number, { sourceX, sourceY, targetX, targetY }: Ends, clearance: number): string {
  const [out, back] = [sourceX + clearance, targetX - clearance];
  const across = Math.sign(back - out) * Math.min(CORNER, Math.abs(back - out) / 2);
  const [away, home] = [Math.sign(lane - sourceY) * CORNER, Math.sign(targetY - lane) * CORNER];
  return [
    `M${sourceX},${sourceY} H${out - CORNER} Q${out},${sourceY} ${out},${sourceY + away}`,
    `V${lane - away} Q${out},${lane} ${out + across},${lane}`,
    `H${back - across} Q${back},${lane} ${back},${lane + home}`,
    `V${targetY - home} Q${back},${targetY} ${back + CORNER},${targetY} H${targetX}`,
  ].join(" ");
}

const at = (x: number, y: number) => ({ transform: `translate(-50%, -50%) translate(${x}px, ${y}px)` });

export const LinkEdge = (edge: EdgeProps<LinkEdgeType>) =>
  edge.data?.kind === "loop" ? <WayBack {...edge} /> : <WayOn {...edge} />;

function WayOn(edge: EdgeProps<LinkEdgeType>) {
  const { swarm, stage, change, editable } = useDesign();
  const { source, target, sourceX, sourceY, targetX, targetY, data: { kind = "input", lane } = {} } = edge;
  const [path, x, y] =
    lane === undefined
      ? getBezierPath(edge)
      : [pathAlong(lane, edge, 10), sourceX + 10, sourceY + Math.sign(lane - sourceY) * 22];
  const fork = `M${targetX + 4},${targetY - 12} L${targetX - 9},${targetY} L${targetX + 4},${targetY + 12}`;
  const feedsSelected = target === stage.id;
  const quiet = kind === "input" ? "line-strong" : "muted";
  const colour = kind === "cycle" ? "danger" : feedsSelected ? "accent" : quiet;
  return (
    <>
      <BaseEdge
        path={kind === "list" ? `${path} ${fork}` : path}
        style={{ stroke: `var(--color-${colour})`, strokeWidth: 1.5, strokeDasharray: DASHES[kind] }}
      />
      {editable && feedsSelected && stage.inputs.includes(source) && (
        <EdgeLabelRenderer>
          <button
            type="button"
            tabIndex={-1}
            aria-label={`Disconnect ${stageTitle(source)} from ${stageTitle(target)}`}
            title={`Stop reading ${stageTitle(source)}`}
            onClick={() => change(setInput(swarm, target, source, false))}
            style={at(kind === "list" && lane === undefined ? x - 4 : x, y)}
            className="nopan pointer-events-auto absolute grid size-4 place-items-center rounded-full border border-accent bg-surface text-accent hover:bg-accent-soft"
          >
            <X className="size-2.5" />
          </button>
        </EdgeLabelRenderer>
      )}
    </>
  );
}

function WayBack({ source, data: { lane = 0 } = { kind: "loop" }, ...edge }: EdgeProps<LinkEdgeType>) {
  const { stages, stage } = useDesign();
  const repeat = stages.find(({ id }) => id === source)?.repeat;
  const ends = {
    sourceX: edge.sourceX - 5,
    sourceY: edge.sourceY + LOOP_DROP,
    targetX: edge.targetX + 4,
    targetY: edge.targetY + LOOP_DROP,
  };
  return (
    <>
      <BaseEdge
        path={`${pathAlong(lane, ends, 21)} ${ARROWHEAD}`}
        style={{ stroke: `var(--color-${source === stage.id ? "accent" : "muted"})`, strokeWidth: 1.5 }}
      />
      {repeat && (
        <EdgeLabelRenderer>
          <span
            style={at((ends.sourceX + ends.targetX) / 2, lane)}
            className="absolute flex max-w-50 items-center gap-1 rounded-full border border-line-strong bg-surface px-2 text-xs whitespace-nowrap text-fg"
          >
            <Repeat className="size-3" />
            <span className="truncate">{repeat.while}</span>· up to {plural(repeat.max, "round")}
          </span>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
