import type { PGlite } from "@electric-sql/pglite";

/**
 * Runs a batch of protocol messages and returns the reply. PGlite's own call for this also parses every row
 * and keeps it for ever. The streaming one does neither, and has finished by the time it returns its promise.
 */
export function execute(pglite: PGlite, batch: Uint8Array): Buffer {
  const chunks: Buffer[] = [];
  void pglite.execProtocolRawStream(batch, {
    syncToFs: false,
    onRawData: (bytes) => void chunks.push(Buffer.from(bytes)),
  });
  return Buffer.concat(chunks);
}
