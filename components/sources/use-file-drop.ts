import { useState, type DragEvent } from "react";

export function useFileDrop(onDrop: (files: File[]) => void) {
  const [isOver, setOver] = useState(false);
  // Text that is dragged into a field is left to the browser.
  const withFiles = (handle: (files: FileList) => void) => (event: DragEvent) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    handle(event.dataTransfer.files);
  };
  const handlers = {
    onDragOver: withFiles(() => setOver(true)),
    onDragLeave: () => setOver(false),
    onDrop: withFiles((files) => {
      setOver(false);
      onDrop([...files]);
    }),
  };
  return [isOver, handlers] as const;
}
