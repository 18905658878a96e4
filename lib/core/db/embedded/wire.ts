/** The parts of PostgreSQL's wire protocol that the bridge needs: https://www.postgresql.org/docs/15/protocol.html */

const HEADER = 5;

export const typeOf = (message: Buffer) => String.fromCharCode(message.readUInt8(0));

export const stringAt = (message: Buffer, offset = HEADER) =>
  message.toString("utf8", offset, message.indexOf(0, offset));

export function encode(type: string, ...parts: (string | Buffer)[]): Buffer {
  const body = parts.map((part) => (typeof part === "string" ? Buffer.from(part) : part));
  const message = Buffer.concat([Buffer.from(type.padEnd(HEADER)), ...body]);
  message.writeInt32BE(message.length - 1, 1);
  return message;
}

export const SYNC = encode("S");

export const query = (sql: string) => encode("Q", `${sql}\0`);

export const fatalError = (code: string, text: string) =>
  encode("E", `SFATAL\0VFATAL\0C${code}\0M${text}\0\0`);

/** Authentication passed, the encoding, a key for cancelling that nothing honours, ready. */
export const WELCOME = Buffer.concat([
  encode("R", Buffer.alloc(4)),
  encode("S", "client_encoding\0UTF8\0"),
  encode("K", Buffer.alloc(8)),
  encode("Z", "I"),
]);

function statementNameOffset(message: Buffer): number | undefined {
  const type = typeOf(message);
  if (type === "P") return HEADER;
  if (type === "B") return message.indexOf(0, HEADER) + 1;
  if ((type === "D" || type === "C") && message[HEADER] === "S".charCodeAt(0)) return HEADER + 1;
}

/** The prepared statement that a client's message is about, if any. The unnamed one is "". */
export function statementName(message: Buffer): string | undefined {
  const offset = statementNameOffset(message);
  return offset === undefined ? undefined : stringAt(message, offset);
}

export function prefixStatementName(message: Buffer, prefix: string): Buffer {
  const offset = statementNameOffset(message);
  if (offset === undefined) return message;
  return encode(typeOf(message), message.subarray(HEADER, offset), prefix, message.subarray(offset));
}

export const messagesIn = (bytes: Buffer) => [...new MessageReader(true).read(bytes)];

/** Cuts a stream into messages. Chunks are joined only once a whole message is there. */
export class MessageReader {
  private chunks: Buffer[] = [];
  private size = 0;
  private awaited = 0;

  /** The messages that open a connection have a length but no type. */
  constructor(public typed: boolean) {}

  *read(chunk: Buffer): Generator<Buffer> {
    this.chunks.push(chunk);
    this.size += chunk.length;
    if (this.size < this.awaited) return;
    let rest = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks);
    while (rest.length >= (this.awaited = this.lengthOf(rest))) {
      yield rest.subarray(0, this.awaited);
      rest = rest.subarray(this.awaited);
    }
    this.chunks = rest.length ? [rest] : [];
    this.size = rest.length;
  }

  private lengthOf(bytes: Buffer): number {
    if (bytes.length < HEADER) return HEADER;
    const start = this.typed ? 1 : 0;
    const length = bytes.readInt32BE(start);
    if (length < 4 || (!this.typed && length > 10_000)) throw new Error("Not PostgreSQL's protocol.");
    return start + length;
  }
}
