import { GGUFValueType as Type, serializeGgufMetadata, type GGUFTypedMetadata } from "@huggingface/gguf";

export interface Tensor {
  name: string;
  /** The length of a row comes first. */
  shape: number[];
  values: Float32Array;
}

const ALIGNMENT = 32;
const FLOAT32_TENSOR = 0;

export const count = (value: number) => ({ type: Type.UINT32, value });
export const real = (value: number) => ({ type: Type.FLOAT32, value });
export const text = (value: string) => ({ type: Type.STRING, value });
export const list = (of: "STRING" | "FLOAT32" | "INT32", value: (string | number)[]) => ({
  type: Type.ARRAY,
  subType: Type[of],
  value,
});

function integer(bytes: 4 | 8, value: number): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUInt32LE(value);
  return buffer;
}

const aligned = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

/** A GGUF file. The library writes the metadata, but not the table of tensors that follows it. */
export function ggufFile(
  metadata: Record<string, { type: Type; value: unknown }>,
  tensors: Tensor[],
): Buffer {
  const counts = { version: count(3), tensor_count: { type: Type.UINT64, value: BigInt(tensors.length) } };
  const head = serializeGgufMetadata({ ...counts, ...metadata } as GGUFTypedMetadata, { alignment: 1 });
  const table: Buffer[] = [];
  const data: Buffer[] = [];
  for (const { name, shape, values } of tensors) {
    const offset = data.reduce((sum, { length }) => sum + length, 0);
    table.push(integer(8, name.length), Buffer.from(name));
    table.push(integer(4, shape.length), ...shape.map((size) => integer(8, size)));
    table.push(integer(4, FLOAT32_TENSOR), integer(8, offset));
    data.push(aligned(Buffer.from(values.buffer)));
  }
  return Buffer.concat([aligned(Buffer.concat([head, ...table])), ...data]);
}
