import type { Warning } from "@/lib/tfw/types";

/** Finds faults in a file whose format belongs to a later layer, such as a swarm's. The server hands it in. */
export type CheckFile = (path: string, text: string) => Warning[];
