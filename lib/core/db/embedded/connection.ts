import type { Socket } from "node:net";
import { gatherWrites } from "../gather-writes";
import type { Client, SharedSession } from "./session";
import {
  encode,
  MessageReader,
  prefixStatementName,
  query,
  statementName,
  stringAt,
  SYNC,
  typeOf,
  WELCOME,
} from "./wire";

const PROTOCOL_3 = 3 << 16;
const SUBSCRIPTION = /\b(un)?listen\s+(?:"([^"]+)"|([\w*]+))/gi;
const QUERY_SYNC_OR_FLUSH = "QSH";

/** One client of the shared session. It keeps what a session of its own would: statement names and channels. */
export class Connection implements Client {
  readonly channels = new Set<string>();
  private readonly statements = new Set<string>();
  private readonly reader = new MessageReader(false);
  private batch: Buffer[] = [];

  constructor(
    private readonly socket: Socket,
    private readonly session: SharedSession,
    private readonly prefix: string,
  ) {
    socket.on("error", () => socket.destroy());
    socket.on("close", () => this.leave());
    socket.on("data", (chunk) => {
      try {
        for (const message of this.reader.read(chunk)) {
          if (this.reader.typed) this.receive(message);
          else this.greet(message);
        }
      } catch {
        socket.destroy();
      }
    });
  }

  send(bytes: Buffer): void {
    if (!this.socket.writable) return;
    gatherWrites(this.socket);
    this.socket.write(bytes);
  }

  drop(reason: Buffer): void {
    this.send(reason);
    process.nextTick(() => this.socket.destroy());
  }

  private greet(message: Buffer): void {
    this.reader.typed = message.readInt32BE(4) === PROTOCOL_3;
    if (this.reader.typed) this.send(WELCOME);
    // Eight bytes ask for encryption, and sixteen to cancel a query.
    else if (message.length === 8) this.send(Buffer.from("N"));
    else this.socket.destroy();
  }

  private receive(message: Buffer): void {
    const type = typeOf(message);
    if (type === "X") return void this.socket.end();
    this.batch.push(type === "Q" ? this.trackChannels(message) : this.prefixStatement(message));
    if (!QUERY_SYNC_OR_FLUSH.includes(type)) return;
    this.session.submit({ client: this, batch: Buffer.concat(this.batch) });
    this.batch = [];
  }

  private prefixStatement(message: Buffer): Buffer {
    const name = statementName(message);
    if (!name) return message;
    this.statements.add(this.prefix + name);
    return prefixStatementName(message, this.prefix);
  }

  /** The session itself never stops listening, because another client may still want the channel. */
  private trackChannels(message: Buffer): Buffer {
    const sql = stringAt(message);
    if (!/^\s*(un)?listen\s/i.test(sql)) return message;
    return query(
      sql.replace(SUBSCRIPTION, (statement, un?: string, quoted?: string, bare = "") => {
        const channel = quoted ?? String(bare).toLowerCase();
        if (!un) this.channels.add(channel);
        else if (channel === "*") this.channels.clear();
        else this.channels.delete(channel);
        return un ? "DO 'BEGIN END'" : statement;
      }),
    );
  }

  private leave(): void {
    const closes = [...this.statements].map((name) => encode("C", `S${name}\0`));
    this.session.submit({ client: this, batch: Buffer.concat([...closes, SYNC]), isLast: true });
  }
}
