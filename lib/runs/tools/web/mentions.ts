import MarkdownIt from "markdown-it";
import { addressesIn } from "@/lib/sources/address";

/** Text in which addresses may stand, and who wrote it when. */
export interface Writing {
  text: string;
  by: "person" | "model";
  at: Date;
  /** The text came in an import or a sync, so `at` does not tell which of two such texts was written first. */
  imported?: boolean;
}

type Mention = Omit<Writing, "text" | "by">;

const { unescapeAll } = new MarkdownIt().utils;

/** Text as it is shown, and so as a person may copy it. */
const asShown = (text: string) => unescapeAll(text).replace(/[*`]|~~|<[^<>:]*>/g, "");

/** An address without its case and punctuation, which copying may change. */
const skeleton = (address: string) => address.toLowerCase().replace(/^https?|[^a-z\d]/g, "");

/** Who wrote which addresses. The first to write one is its author; whoever repeats it only carries it along. */
export class Mentions {
  private readonly byPeople = new Map<string, Mention[]>();
  private readonly byModels = new Map<string, Mention[]>();

  add({ text, by, ...mention }: Writing): void {
    const addresses = [...addressesIn(text), ...addressesIn(asShown(text))];
    const [known, keys] =
      by === "person" ? [this.byPeople, addresses] : [this.byModels, addresses.map(skeleton)];
    for (const key of new Set(keys)) {
      if (!known.has(key)) known.set(key, []);
      known.get(key)?.push(mention);
    }
  }

  isFromPerson(address: string): boolean {
    const models = this.byModels.get(skeleton(address)) ?? [];
    const isCarried = (person: Mention) =>
      models.some((model) => model.at <= person.at && !(model.imported && person.imported));
    return this.byPeople.get(address)?.some((person) => !isCarried(person)) ?? false;
  }
}
