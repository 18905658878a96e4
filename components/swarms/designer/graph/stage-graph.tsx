"use client";

import "@xyflow/react/dist/base.css";
import { Background, ReactFlow, useReactFlow, useViewportStore, type XYPosition } from "@xyflow/react";
import { useEffect, useState } from "react";
import { moveStage, setInput } from "@/lib/swarms/design/reshape";
import { useDesign } from "../design-context";
import { InputEdge, type InputEdgeType } from "./input-edge";
import { linksOf, NODE, placeStages } from "./layout";
import { StageNode, type StageNodeType } from "./stage-node";

const NODE_TYPES = { stage: StageNode };
const EDGE_TYPES = { default: InputEdge };
const MIN_ZOOM = 0.75;
const MARGIN = 20;

/** Stages have no places of their own: dragging one changes its turn, and the layout follows. */
export function StageGraph() {
  const { swarm, stages, stage: selected, change, select, editable } = useDesign();
  const [dragged, setDragged] = useState<{ id: string; position: XYPosition }>();
  const places = placeStages(stages);
  const nodes = places.map(({ stage, position }): StageNodeType => ({
    id: stage.id,
    type: "stage",
    data: { stage },
    position: dragged?.id === stage.id ? dragged.position : position,
    zIndex: dragged?.id === stage.id ? 1 : 0,
    measured: NODE,
    ...NODE,
  }));
  const edges = linksOf(stages, selected.id).map(({ cyclic, ...ends }): InputEdgeType => ({
    id: `${ends.source} ${ends.target}`,
    data: { cyclic },
    ...ends,
  }));

  function drop({ id, position }: StageNodeType) {
    setDragged(undefined);
    const ahead = places.filter(({ stage, position: { x, y } }) =>
      stage.id === id ? false : Math.abs(x - position.x) < 30 ? y < position.y : x < position.x,
    );
    const moved = moveStage(swarm, id, ahead.length);
    if (moved === swarm) select(id);
    else change(moved, { stage: id });
  }

  return (
    <ReactFlow
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      nodesDraggable={editable}
      nodesConnectable={editable}
      nodesFocusable={false}
      edgesFocusable={false}
      disableKeyboardA11y
      deleteKeyCode={null}
      panActivationKeyCode={null}
      zoomOnScroll={false}
      zoomOnDoubleClick={false}
      preventScrolling={false}
      autoPanOnNodeDrag={false}
      nodeDragThreshold={6}
      connectionRadius={60}
      minZoom={0.3}
      onNodeDrag={(_, node) => setDragged(node)}
      onNodeDragStop={(_, node) => drop(node)}
      isValidConnection={({ source, target }) => source !== target}
      onConnect={({ source, target }) => change(setInput(swarm, target, source, true), { stage: target })}
      className="[--xy-attribution-background-color:transparent] [--xy-background-color:transparent] [--xy-handle-background-color:var(--color-surface)] [&_a]:text-faint!"
    >
      <Background color="var(--color-line-strong)" />
      <Camera places={places} selected={selected.id} />
    </ReactFlow>
  );
}

/** Shows the whole graph while it stays legible, and else the part around the selected stage. */
function Camera({ places, selected }: { places: ReturnType<typeof placeStages>; selected: string }) {
  const { setViewport } = useReactFlow();
  const width = useViewportStore((view) => view.width);
  const height = useViewportStore((view) => view.height);
  const right = Math.max(...places.map(({ position }) => position.x)) + NODE.width;
  const tall = 2 * Math.max(...places.map(({ position }) => position.y)) + NODE.height;
  const zoom = Math.max(MIN_ZOOM, Math.min(1, (width - 48) / right, (height - 48) / tall));
  const focus = places.find(({ stage }) => stage.id === selected)?.position ?? { x: 0, y: 0 };
  const slack = width - right * zoom;
  const centred = width / 2 - zoom * (focus.x + NODE.width / 2);
  const x = slack >= 2 * MARGIN ? slack / 2 : Math.min(MARGIN, Math.max(slack - MARGIN, centred));
  const y = height / 2 + 8 - zoom * (NODE.height / 2 + (tall * zoom <= height - 2 * MARGIN ? 0 : focus.y));
  useEffect(() => void setViewport({ x, y, zoom }), [setViewport, x, y, zoom]);
  return null;
}
