import { AppError } from "@/lib/core/errors";
import {
  describeScope,
  isInDates,
  isOnSites,
  limitsDates,
  readDate,
  type WebScope,
} from "@/lib/sources/search/scope";

/** A run's limits on sites and dates, as they hold for the pages that one stage fetches. Refusals are for the agent. */
export class ScopeRules {
  private readonly datesFromSearch = new Map<string, string>();

  constructor(readonly scope: WebScope = {}) {}

  /** For an address before it is requested, and so for each redirect too. */
  admitAddress = (address: string): void => {
    if (!isOnSites(address, this.scope)) throw this.refusal(`${new URL(address).hostname} was not opened`);
  };

  /** For a page before the agent or the task gets it. `published` is the date that the page itself states. */
  admitPage(address: string, published?: string): void {
    if (!limitsDates(this.scope)) return;
    const date = readDate(published) ?? this.datesFromSearch.get(address);
    if (!date) throw this.refusal("The page is withheld, because it states no date");
    if (!isInDates(date, this.scope)) throw this.refusal(`The page is withheld, because it is dated ${date}`);
  }

  /** A search service's date stands in where a page states none, as most PDF files do not. */
  noteDate(address: string, date: string): void {
    this.datesFromSearch.set(address, date);
  }

  private refusal(what: string) {
    return new AppError(
      "forbidden",
      `${what}. This run is limited to ${describeScope(this.scope)}. Go on without it.`,
    );
  }
}
