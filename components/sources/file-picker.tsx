import type { ComponentProps } from "react";
import { SOURCE_EXTENSIONS } from "@/lib/sources/extract/formats";
import { encodeFile } from "@/lib/sources/send-source";

export const readPickedFile = (file: File) =>
  encodeFile(file.name, { size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) });

/** A hidden input for files that can be sources. A button clicks it through its ref. */
export const FilePicker = ({
  onPick,
  ...props
}: ComponentProps<"input"> & { onPick: (files: File[]) => void }) => (
  <input
    hidden
    type="file"
    accept={SOURCE_EXTENSIONS.join(",")}
    onChange={({ target }) => {
      onPick([...(target.files ?? [])]);
      target.value = "";
    }}
    {...props}
  />
);
