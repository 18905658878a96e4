import { AppError } from "@/lib/core/errors";
import { decodeText } from "@/lib/tfw/encoding";

/** A swarm file's text. It is apart from `parseSwarm` because the decoder is too large to send with the designer. */
export function decodeSwarmFile(bytes: Uint8Array, fileName: string): string {
  const { text, binary } = decodeText(bytes);
  if (binary) throw new AppError("invalid", `${fileName} is not a text file. Save it as UTF-8 text.`);
  return text;
}
