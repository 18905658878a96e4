import { processWide } from "../process-wide";
import { databaseUrl } from "./client";
import { post } from "./sql";
import { Connection } from "./connect";

/** `null` means that the connection is new and notifications may have been missed: look for yourself. */
type Listener = (payload: string | null) => void;

export const CHANNEL = "swarmboard";
const RECONNECT_MS = 1000;

const state = processWide("notify", () => ({
  listeners: new Map<string, Set<Listener>>(),
  connection: undefined as Connection | undefined,
}));

/** Reaches the listeners of every process when the open transaction commits. Send an id, not the data. */
export async function notify(topic: string, payload = ""): Promise<void> {
  await post`SELECT pg_notify(${CHANNEL}, ${`${topic} ${payload}`})`;
}

/** Topics hold no spaces. All of a process's listeners share one connection. Returns the way to stop. */
export function listen(topic: string, listener: Listener): () => void {
  const listeners = state.listeners.get(topic) ?? new Set();
  state.listeners.set(topic, listeners.add(listener));
  connect();
  return () => {
    if (listeners.delete(listener) && !listeners.size) state.listeners.delete(topic);
    if (state.listeners.size) return;
    const idle = state.connection;
    state.connection = undefined;
    void idle?.end().catch(() => {});
  };
}

function connect(): void {
  if (state.connection || !state.listeners.size) return;
  const connection = (state.connection = new Connection({
    connectionString: databaseUrl(),
    keepAlive: true,
  }));
  const reconnect = () => {
    if (state.connection !== connection) return;
    state.connection = undefined;
    void connection.end().catch(() => {});
    setTimeout(connect, RECONNECT_MS).unref();
  };
  connection.on("error", reconnect).on("end", reconnect);
  connection.on("notification", ({ payload = "" }) => {
    const space = payload.indexOf(" ");
    state.listeners.get(payload.slice(0, space))?.forEach((listener) => listener(payload.slice(space + 1)));
  });
  connection
    .connect()
    .then(() => connection.query(`LISTEN ${CHANNEL}`))
    .then(() => state.listeners.forEach((topic) => topic.forEach((listener) => listener(null))), reconnect);
}
