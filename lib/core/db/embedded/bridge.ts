import { once } from "node:events";
import { rmSync } from "node:fs";
import net from "node:net";
import path from "node:path";
import { Connection } from "./connection";
import { SharedSession, type SessionOptions } from "./session";
import { fatalError } from "./wire";

/**
 * Makes PGlite look like a server behind a transaction-mode pooler, so that one driver, one schema and one
 * queue serve both databases. (pglite-socket mixes up the replies of concurrent clients.) There is no
 * password: `socketDir` must be private. Returns the way to close.
 */
export async function startBridge(
  socketDir: string,
  options: Omit<SessionOptions, "onNotification">,
): Promise<() => void> {
  const connections = new Set<Connection>();
  const session = new SharedSession({
    ...options,
    onNotification(channel, message) {
      for (const connection of connections) if (connection.channels.has(channel)) connection.send(message);
    },
  });

  let count = 0;
  const server = net.createServer((socket) => {
    const connection = new Connection(socket, session, `${++count}:`);
    connections.add(connection);
    socket.on("close", () => connections.delete(connection));
  });
  const socketPath = path.join(socketDir, ".s.PGSQL.5432");
  rmSync(socketPath, { force: true });
  await once(server.listen(socketPath), "listening");

  return () => {
    server.close();
    session.close();
    for (const connection of connections)
      connection.drop(fatalError("57P01", "the database is shutting down"));
  };
}
