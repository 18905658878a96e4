"use client";

import "@xyflow/react/dist/base.css";
import { Background, ReactFlow, useReactFlow, useViewportStore, type XYPosition } from "@xyflow/react";
import { useEffect, useState } from "react";
import { moveStage, reorderStages, setInput } from "@/lib/swarms/design/reshape";
import { useDesign } from "../design-context";
import { InputEdge, type InputEdgeType } from "./input-edge";
import { graphHeight, linksOf, MIN_ZOOM, NODE, PADDING, placeStages } from "./layout";
import { StageNode, type StageNodeType } from "./stage-node";

const NODE_TYPES = { stage: StageNode };
const EDGE_TYPES = { default: InputEdge };
const MARGIN = 20;

/** Stages have no places of their own: dragging one changes its turn, and the layout follows. */
export function StageGraph() {
  const { swarm, stages, stage: selected, change, rearrange, select, editable } = useDesign();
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
    // The file may list parallel branches in another order than the picture, and the drag is about the picture.
    const drawn = places.map(({ stage }) => stage.id);
    if (drawn.indexOf(id) === ahead.length) select(id);
    else rearrange(moveStage(reorderStages(swarm, drawn), id, ahead.length), id);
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

/** Shows the whole graph while it stays legible, and else the columns around the selected stage. */
function Camera({ places, selected }: { places: ReturnType<typeof placeStages>; selected: string }) {
  const { setViewport } = useReactFlow();
  const width = useViewportStore((view) => view.width);
  const height = useViewportStore((view) => view.height);
  const right = Math.max(...places.map(({ position }) => position.x)) + NODE.width;
  const zoom = Math.max(
    MIN_ZOOM,
    Math.min(1, (width - PADDING) / right, (height - PADDING) / graphHeight(places)),
  );
  const focus = places.find(({ stage }) => stage.id === selected)?.position ?? { x: 0, y: 0 };
  const slack = width - right * zoom;
  const centred = width / 2 - zoom * (focus.x + NODE.width / 2);
  const x = slack >= 2 * MARGIN ? slack / 2 : Math.min(MARGIN, Math.max(slack - MARGIN, centred));
  const y = height / 2 + 8 - (zoom * NODE.height) / 2;
  useEffect(() => void setViewport({ x, y, zoom }), [setViewport, x, y, zoom]);
  return null;
}
