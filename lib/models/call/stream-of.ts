import { ReadableStream as NodeStream } from "node:stream/web";

/** The body of a `Response`. Node's web streams are the browser's, under other types. */
export const streamOf = (bytes: AsyncIterable<Uint8Array>) =>
  NodeStream.from(bytes) as ReadableStream<Uint8Array>;
