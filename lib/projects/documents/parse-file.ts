import { indexWords } from "../search/words";
import { decodeText } from "@/lib/tfw/encoding";
import { locate } from "@/lib/tfw/locate";
import { readDocument } from "@/lib/tfw/read-document";
import { hashOf } from "./hash";

export type ParsedFile = ReturnType<typeof parseFile>;

/** Everything that is stored beside a file's bytes. */
export function parseFile(path: string, content: Uint8Array) {
  const { text, warning } = decodeText(content);
  const facts = readDocument(path, text);
  if (warning) facts.warnings.unshift({ file: path, line: 1, message: warning });
  return {
    path,
    content,
    hash: hashOf(content),
    kind: facts.kind,
    taskKey: locate(path).taskKey,
    facts,
    words: indexWords(`${path} ${text}`),
  };
}
