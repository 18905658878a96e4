/** A gram is a run of this many characters. */
export const GRAM = 4;

/** Where each gram stands in a text, so that looking for a quote does not mean reading a whole book again. */
export class GramIndex {
  readonly #shift: number;
  /** By a gram's hash: how many places have it, and the first of them plus one. */
  readonly #counts: Uint32Array;
  readonly #firsts: Uint32Array;
  /** By place: the next with the same hash, plus one. */
  readonly #nexts: Uint32Array;

  constructor(readonly text: string) {
    this.#shift = Math.clz32((text.length >> 2) | 1);
    this.#counts = new Uint32Array(2 ** (32 - this.#shift));
    this.#firsts = new Uint32Array(this.#counts.length);
    this.#nexts = new Uint32Array(text.length);
    for (let at = text.length - GRAM; at >= 0; at--) {
      const hash = this.#hash(text, at);
      this.#counts[hash] = (this.#counts[hash] ?? 0) + 1;
      this.#nexts[at] = this.#firsts[hash] ?? 0;
      this.#firsts[hash] = at + 1;
    }
  }

  #hash(text: string, at: number) {
    let hash = 0;
    for (let index = 0; index < GRAM; index++)
      hash = Math.imul(hash + text.charCodeAt(at + index), 0x9e3779b1);
    return hash >>> this.#shift;
  }

  /** Every place where these characters stand, in order. */
  *placesOf(chars: string): Generator<number, undefined> {
    const { text } = this;
    if (chars.length < GRAM) {
      for (let at = -1; chars && (at = text.indexOf(chars, at + 1)) >= 0;) yield at;
      return;
    }
    let [offset, fewest] = [0, Infinity];
    for (let at = 0; at + GRAM <= chars.length; at++) {
      const count = this.#counts[this.#hash(chars, at)] ?? 0;
      if (count < fewest) [offset, fewest] = [at, count];
    }
    for (let next = this.#firsts[this.#hash(chars, offset)]; next; next = this.#nexts[next - 1]) {
      const start = next - 1 - offset;
      if (start >= 0 && text.startsWith(chars, start)) yield start;
    }
  }
}
