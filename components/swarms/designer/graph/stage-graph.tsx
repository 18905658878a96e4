import "@xyflow/react/dist/base.css";
import { Background, ReactFlow, type Connection, type XYPosition } from "@xyflow/react";
import { useMemo, useState } from "react";
import { reorderStages, setInput } from "@/lib/swarms/design/reshape";
import { upstreamOf } from "@/lib/swarms/stages";
import { useDesign } from "../design-context";
import { linksOf, turnAt, type Layout } from "./layout";
import { LinkEdge, type LinkEdgeType } from "./link-edge";
import { StageNode, type StageNodeType } from "./stage-node";

const NODE_TYPES = { stage: StageNode };
const EDGE_TYPES = { default: LinkEdge };

interface StageGraphProps {
  layout: Layout;
  /** An arrow was drawn from the stage, which is now selected, back to this one. */
  onLoop: (from: string) => void;
}

/** Stages have no places of their own: dragging one changes its turn, and the layout follows. */
export function StageGraph({ layout, onLoop }: StageGraphProps) {
  const { swarm, stages, stage: selected, change, move, select, editable } = useDesign();
  const [dragged, setDragged] = useState<{ id: string; position: XYPosition }>();
  const nodes = layout.places.map(({ stage, position }): StageNodeType => ({
    id: stage.id,
    type: "stage",
    data: { stage },
    position: dragged?.id === stage.id ? dragged.position : position,
    zIndex: dragged?.id === stage.id ? 1 : 0,
    measured: layout.node,
    ...layout.node,
  }));
  const edges = useMemo(
    () =>
      linksOf(layout, selected.id).map(({ source, target, ...data }): LinkEdgeType => ({
        id: `${source} ${target} ${data.kind}`,
        source,
        target,
        data,
      })),
    [layout, selected.id],
  );

  function drop({ id, position }: StageNodeType) {
    setDragged(undefined);
    const turn = turnAt(layout, id, position);
    // The file may list parallel branches in another order than the picture, and the drag is about the picture.
    const drawn = layout.places.map(({ stage }) => stage.id);
    if (drawn.indexOf(id) === turn) select(id);
    else move(id, turn, reorderStages(swarm, drawn));
  }

  function connect({ source, target }: Connection) {
    if (!upstreamOf(stages, source).has(target))
      return change(setInput(swarm, target, source, true), { stage: target });
    select(source);
    onLoop(target);
  }

  return (
    <ReactFlow
      nodes={nodes}
      edges={edges}
      viewport={layout.viewport}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      nodesDraggable={editable}
      nodesConnectable={editable}
      nodesFocusable={false}
      edgesFocusable={false}
      disableKeyboardA11y
      deleteKeyCode={null}
      panActivationKeyCode={null}
      zoomActivationKeyCode={null}
      panOnDrag={false}
      zoomOnScroll={false}
      zoomOnPinch={false}
      zoomOnDoubleClick={false}
      preventScrolling={false}
      autoPanOnNodeDrag={false}
      autoPanOnConnect={false}
      nodeDragThreshold={6}
      connectionRadius={60}
      minZoom={0.3}
      onNodeDrag={(_, node) => setDragged(node)}
      onNodeDragStop={(_, node) => drop(node)}
      isValidConnection={({ source, target }) => source !== target}
      onConnect={connect}
      // The canvas has nothing to pan to, so a finger on it scrolls the page.
      className="[--xy-attribution-background-color:transparent] [--xy-background-color:transparent] [--xy-handle-background-color:var(--color-surface)] [&_[class*=pane]]:touch-auto! [&_a]:text-faint!"
    >
      <Background color="var(--color-line-strong)" />
    </ReactFlow>
  );
}
