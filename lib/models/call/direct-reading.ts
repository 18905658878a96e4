import type { LanguageModelMiddleware } from "ai";
import { UNNAMED } from "./chat-dialects";
import type { ReplyReader } from "./reply-reader";

type Streamed = Awaited<ReturnType<NonNullable<LanguageModelMiddleware["wrapStream"]>>>;
type Part = Streamed["stream"] extends ReadableStream<infer Element> ? Element : never;
type Piece = Extract<Part, { type: "text-delta" | "reasoning-delta" }>;

/**
 * Lets the reader work between the provider and `streamText`, on what the latter would hide, refuse or slow down.
 * It passes each part through ten more streams, so the reader takes the pieces of text here, and it gets them joined.
 */
export const directReading = (
  reader: ReplyReader,
  { forbidsTools, stopped }: { forbidsTools: boolean; stopped: AbortSignal },
): LanguageModelMiddleware => ({
  specificationVersion: "v3",
  transformParams: async ({ params }) => ({
    ...params,
    includeRawChunks: true,
    // If `streamText` knew of this, it would throw away a reply that calls a tool anyway.
    ...(forbidsTools && { toolChoice: { type: "none" } }),
  }),
  async wrapStream({ doStream }) {
    const { stream, ...rest } = await doStream();
    return { ...rest, stream: stream.pipeThrough(reading(reader, stopped)) };
  },
});

function reading(reader: ReplyReader, stopped: AbortSignal): TransformStream<Part, Part> {
  let joined: Piece | undefined;
  return new TransformStream({
    transform(part, out) {
      if (part.type === "raw") return reader.readRaw(part.rawValue);
      const piece = part.type === "text-delta" || part.type === "reasoning-delta" ? part : undefined;
      if (piece && !stopped.aborted)
        reader.write(piece.type === "text-delta" ? "output" : "reasoning", piece.delta);
      if (piece && joined && continues(joined, piece)) return void (joined.delta += piece.delta);
      if (joined) out.enqueue(joined);
      joined = piece && { ...piece };
      if (!piece)
        out.enqueue(part.type === "tool-call" ? { ...part, toolName: part.toolName || UNNAMED } : part);
    },
    flush: (out) => joined && out.enqueue(joined),
  });
}

/** A piece with metadata, such as a signature, is passed on as it came. */
const continues = (earlier: Piece, { type, id, providerMetadata }: Piece) =>
  earlier.type === type && earlier.id === id && !earlier.providerMetadata && !providerMetadata;
