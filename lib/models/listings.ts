import { listModels } from "./call/list-models";
import type { Listing } from "./call/listing/listed-model";
import type { Connection } from "./call/types";

const REMEMBER_MS = 60_000;

const listings = new Map<string, Promise<Listing>>();

/** The provider's list, asked for at most once a minute unless that fails. */
export function listingOf(connection: Connection): Promise<Listing> {
  const key = JSON.stringify(connection);
  let listing = listings.get(key);
  if (!listing) {
    listings.set(key, (listing = listModels(connection)));
    const forget = () => listings.delete(key);
    listing.then(() => setTimeout(forget, REMEMBER_MS).unref(), forget);
  }
  return listing;
}
