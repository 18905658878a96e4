import { fatalError, messagesIn, query, stringAt, SYNC, typeOf } from "./wire";

export interface Client {
  send(bytes: Buffer): void;
  drop(reason: Buffer): void;
}

export interface SessionOptions {
  /** Runs a batch of client messages to its end, and returns the server's. */
  execute(batch: Buffer): Buffer;
  onNotification(channel: string, message: Buffer): void;
  /** A transaction holds up everyone, so a client that leaves one idle this long is dropped. */
  idleInTransactionMs: number;
}

interface Turn {
  client: Client;
  batch: Buffer;
  /** The client has gone, and the batch only tidies up after it. */
  isLast?: boolean;
}

const ABANDON = Buffer.concat([SYNC, query("ROLLBACK")]);
const BEGIN = query("BEGIN");
const CHANNEL_OFFSET = 9;

const isBegin = ({ batch }: Turn) => batch.equals(BEGIN);

/** PGlite has one session. Clients take turns, and one that is in a transaction keeps it until that ends. */
export class SharedSession {
  private readonly turns: Turn[] = [];
  private holder?: Client;
  private idleTimer?: NodeJS.Timeout;
  private scheduled?: NodeJS.Immediate;
  private closed = false;

  constructor(private readonly options: SessionOptions) {}

  submit(turn: Turn): void {
    this.turns.push(turn);
    this.schedule();
  }

  close(): void {
    this.closed = true;
    clearImmediate(this.scheduled);
    clearTimeout(this.idleTimer);
    if (this.holder) this.options.execute(ABANDON);
  }

  /** One client for each round of the event loop, so that sockets are served in between. */
  private schedule(): void {
    if (this.closed) return;
    this.scheduled ??= setImmediate(() => {
      this.scheduled = undefined;
      do {
        const index = this.holder ? this.turns.findIndex(({ client }) => client === this.holder) : 0;
        const [turn] = index < 0 ? [] : this.turns.splice(index, 1);
        if (!turn) return;
        this.take(turn);
      } while (this.holder);
      if (this.turns.length) this.schedule();
    });
  }

  private take({ client, batch, isLast }: Turn): void {
    clearTimeout(this.idleTimer);
    const wasHeld = this.holder !== undefined;
    if (isLast && wasHeld) this.options.execute(ABANDON);
    const output = this.options.execute(batch);
    const reply: Buffer[] = [];
    for (const message of messagesIn(output)) {
      if (typeOf(message) === "A") this.options.onNotification(stringAt(message, CHANNEL_OFFSET), message);
      else reply.push(message);
    }
    client.send(Buffer.concat(reply));

    const isIdle = reply.at(-1)?.toString("latin1") === "Z\0\0\0\x05I";
    this.holder = isIdle || isLast ? undefined : client;
    if (this.holder)
      this.idleTimer = setTimeout(
        () => client.drop(fatalError("25P03", "terminating connection due to idle-in-transaction timeout")),
        this.options.idleInTransactionMs,
      );
    else if (wasHeld) this.letStatementsGoFirst();
  }

  /** Single statements go first, so that streamed text and page loads wait for one transaction at most. */
  private letStatementsGoFirst(): void {
    const clients = new Set(this.turns.filter(isBegin).map(({ client }) => client));
    this.turns.sort((a, b) => Number(clients.has(a.client)) - Number(clients.has(b.client)));
  }
}
