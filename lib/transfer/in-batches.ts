const BATCH_FILES = 250;
const BATCH_BYTES = 2 * 1024 * 1024;

/** Groups files into requests of a bounded size. A file larger than that goes alone. */
export function* inBatches<File extends { size: number }>(files: File[]): Generator<File[]> {
  let batch: File[] = [];
  let bytes = 0;
  for (const file of files) {
    if (batch.length && (batch.length === BATCH_FILES || bytes + file.size > BATCH_BYTES)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(file);
    bytes += file.size;
  }
  if (batch.length) yield batch;
}
