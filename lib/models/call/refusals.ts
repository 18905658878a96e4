import { LRUCache } from "lru-cache";

/**
 * What servers have refused lately, so that not every call starts with a request that fails. Each is tried again
 * after an hour, because a server may have been upgraded or an account verified.
 */
export const refusals = new LRUCache<string, true>({ max: 1000, ttl: 3_600_000 });
