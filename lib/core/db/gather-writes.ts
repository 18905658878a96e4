import type { Writable } from "node:stream";

/**
 * Sends what is written to a socket in this turn of the event loop as one piece. Waking the process at the other end
 * costs more than most statements do.
 */
export function gatherWrites(socket: Writable): void {
  socket.cork();
  process.nextTick(() => socket.uncork());
}
