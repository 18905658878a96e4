import MarkdownIt from "markdown-it";
import type { GramIndex } from "./gram-index";
import { PAGE_MARKER } from "./source-file";

/** What stood between two characters of a folded text, as bits. */
export const GAP = {
  space: 1,
  dash: 2,
  /** A hyphen at a line's end, or a list's bullet: a quote may have a dash here or not. */
  optionalDash: 4,
  /** The dash is a hyphen that makes one word of two, as in "non-safe". */
  hyphen: 8,
  /** A line, a table's cell or a page ends here. */
  border: 16,
} as const;

/**
 * A text with all that a quote may differ in taken out: case, markup, ligatures and the kind of quotation mark.
 * Spaces and dashes are kept beside the characters, so that one search finds every place worth a closer look.
 */
export interface Folded {
  chars: string;
  /** What stood before each character. */
  gaps: Uint8Array;
  /** Where each character starts and ends in the text. */
  starts: Uint32Array;
  ends: Uint32Array;
}

export type FoldedSource = Folded & { index: GramIndex };

/** Stands for a dash that is a number's sign. */
export const MINUS = "−";

const { unescapeAll } = new MarkdownIt().utils;

const LINK_TARGET = String.raw`\]\((?:<[^<>\n]*>|(?:\\.|[^\s()\\]|\([^\s()]*\)){0,2000})(?: "[^"\n]*")?\)`;
const MARKUP = new RegExp(
  [
    `(?<page>${PAGE_MARKER.source})`,
    String.raw`(?<escape>\\[!-/:-@[-\x60{-~]|&#?\w{1,30};)`,
    String.raw`(?<link>!?\[(?=(?:\\.|[^[\]\\]|\[[^[\]]{0,200}\]){0,500}${LINK_TARGET})|${LINK_TARGET}|<(?=https?:[^\s<>]*>)|>(?<=<https?:[^\s<>]{1,2000}>))`,
    String.raw`(?<tag></?(?:b|i|u|em|strong|code|span|mark|sub|sup|br)(?: [^<>]{0,200})?/?>|~~|\\$)`,
    String.raw`(?<rule>^[ \t|:]*(?:-{3}|={3}|-+:? ?\|)[-= \t|:]*$|#{1,6} (?<=(?:^|[\s\u2060])#+ ))`,
    String.raw`(?<lineStart>^[ \t]*(?:(?:>(?=[\s>])|[-+*•] )[ \t]*){1,20})`,
  ].join("|"),
  "gim",
);

/** Marks and Hangul letters that compose with the character before them, into a cluster. */
const COMPOSING = /[\p{M}\u1160-\u11ff\uff9e\uff9f]/u;
const CLUSTER = new RegExp(`[^]${COMPOSING.source}{0,30}`, "uy");
const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}\p{sc=Tibt}]/u;

export const isDigit = (char = "") => /\p{N}/u.test(char);
/** A letter or digit of a script that puts spaces between its words. */
export const isSpacedWord = (char = "") => WORD_CHARACTER.test(char) && !UNSPACED.test(char);

function foldCluster(cluster: string) {
  // NFKC would turn 1½ into 11⁄2, and Redis™ into the word RedisTM.
  if (/^[¼-¾⅐-⅞™℠]$/.test(cluster)) return cluster;
  if (/^["'“”„‟«»‘’‚‛‹›ʼ´′″＂＇〝〞〟「」『』｢｣《》״׳]$/.test(cluster)) return '"';
  const raised = /^[²³¹⁰⁴-⁻]/.test(cluster) ? "^" : "";
  const plain = cluster.replace(/\p{Default_Ignorable_Code_Point}|\u0640/gu, "").normalize("NFKC");
  return (
    raised +
    plain.toLowerCase().toUpperCase().toLowerCase().replace("i\u0307", "i").replace("ς", "σ").normalize()
  );
}

/** What `simpleFold` gives for a character that composes with the one before, and for one that needs a closer look. */
const [COMPOSES, SPECIAL] = [1, 2];
const simpleFolds = new Uint16Array(0x10000);

/** The code that a character folds to, where that is one letter, digit or stop whatever stands around it. */
function simpleFold(code: number) {
  if (!simpleFolds[code]) {
    const char = String.fromCharCode(code);
    const folded = foldCluster(char);
    const isSimple = /^[\p{L}\p{N}.,:;()"。、]$/u.test(folded) && folded.length === 1;
    simpleFolds[code] = COMPOSING.test(char) ? COMPOSES : isSimple ? folded.charCodeAt(0) : SPECIAL;
  }
  return simpleFolds[code] ?? SPECIAL;
}

class Folder {
  #codes: Uint16Array;
  #gaps: Uint8Array;
  #starts: Uint32Array;
  #ends: Uint32Array;
  #length = 0;
  #gap = 0;
  readonly #clusters = new Map<string, string>();

  constructor(readonly text: string) {
    const size = text.length + 16;
    this.#codes = new Uint16Array(size);
    this.#gaps = new Uint8Array(size);
    this.#starts = new Uint32Array(size);
    this.#ends = new Uint32Array(size);
  }

  #grow() {
    const doubled = <List extends Uint8Array | Uint16Array | Uint32Array>(list: List, larger: List) => {
      larger.set(list);
      return larger;
    };
    const size = this.#length * 2;
    this.#codes = doubled(this.#codes, new Uint16Array(size));
    this.#gaps = doubled(this.#gaps, new Uint8Array(size));
    this.#starts = doubled(this.#starts, new Uint32Array(size));
    this.#ends = doubled(this.#ends, new Uint32Array(size));
  }

  #push(code: number, start: number, end: number) {
    if (this.#length === this.#codes.length) this.#grow();
    const at = this.#length++;
    this.#codes[at] = code;
    this.#gaps[at] = this.#gap;
    this.#starts[at] = start;
    this.#ends[at] = end;
    this.#gap = 0;
  }

  get #last() {
    return String.fromCharCode(this.#codes[this.#length - 1] ?? 32);
  }

  /** A line's end is a space, unless it follows a hyphen that may only break the word. */
  #addSpace(bits: number) {
    if (!(this.#gap & GAP.optionalDash)) this.#gap |= bits;
  }

  #addDash(char: string, start: number, end: number) {
    const after = this.text.slice(end, end + 12);
    const touchesWord = this.#gap === 0 && (isSpacedWord(this.#last) || /[%)°]/.test(this.#last));
    const isHyphen = /[-‐‑]/.test(char);
    const isDouble = this.#gap & GAP.dash && this.text[start - 1] === char;
    if (!touchesWord && !isDouble && char !== "—" && /^[*_]*\p{Sc}?[.,]?\p{Nd}/u.test(after))
      this.#push(MINUS.charCodeAt(0), start, end);
    else if (isHyphen && touchesWord && !isDigit(this.#last) && /^[ \t]*[\r\n]/.test(after))
      this.#gap = GAP.optionalDash | GAP.hyphen;
    else this.#gap = (this.#gap & ~GAP.hyphen) | GAP.dash | (isHyphen && touchesWord ? GAP.hyphen : 0);
  }

  /** Whether a `*` or `_` is text, as in `2*3` and `max_jobs`, rather than emphasis. */
  #isText(char: string, end: number) {
    const after = this.text.slice(end, end + 2);
    if (char === "_") return this.#gap === 0 && isSpacedWord(this.#last) && isSpacedWord(after[0]);
    const isAlone = this.text[end - 2] !== "*" && !(this.#gap & GAP.border);
    return isAlone && isDigit(this.#last) && (this.#gap ? /^ \d/ : /^\d/).test(after);
  }

  #add(char: string, start: number, end: number) {
    if (/[\r\n|]/.test(char)) this.#addSpace(GAP.space | GAP.border);
    else if (/\s/.test(char)) this.#addSpace(GAP.space);
    else if (/[\p{Pd}−]/u.test(char)) this.#addDash(char, start, end);
    else if (char === "^" && this.#gap === 0 && /[²³¹⁰⁴-⁻]/.test(this.text[start - 1] ?? "")) return;
    else if (char !== "`" && (!/[*_]/.test(char) || this.#isText(char, end)))
      this.#push(char.charCodeAt(0), start, end);
  }

  #addCluster(cluster: string, start: number, end: number) {
    if (cluster === "\u00ad" && /[\r\n]/.test(this.text[end] ?? ""))
      this.#gap = GAP.optionalDash | GAP.hyphen;
    let folded = this.#clusters.get(cluster);
    if (folded === undefined) this.#clusters.set(cluster, (folded = foldCluster(cluster)));
    for (let index = 0; index < folded.length; index++) this.#add(folded.charAt(index), start, end);
  }

  addText(from: number, to: number) {
    const { text } = this;
    for (let at = from; at < to;) {
      const code = text.charCodeAt(at);
      const simple = simpleFold(code);
      // Most of any text is plain letters and spaces, which need no regular expression.
      if (simple > SPECIAL && simpleFold(text.charCodeAt(at + 1) || 0) !== COMPOSES)
        this.#push(simple, at, ++at);
      else if (code === 32) {
        this.#addSpace(GAP.space);
        at++;
      } else {
        CLUSTER.lastIndex = at;
        CLUSTER.test(text);
        this.#addCluster(text.slice(at, CLUSTER.lastIndex), at, (at = CLUSTER.lastIndex));
      }
    }
  }

  addMarkup({ 0: written, index: start, groups = {} }: RegExpExecArray) {
    const end = start + written.length;
    if (groups.escape) for (const char of unescapeAll(written)) this.#addCluster(char, start, end);
    else if (groups.page || /^<br/i.test(written)) this.#addSpace(GAP.space | GAP.border);
    else if (/^<sup/i.test(written)) this.#add("^", start, end);
    else if (groups.rule || /[-+*•]/.test(groups.lineStart ?? ""))
      this.#gap = GAP.space | GAP.border | GAP.optionalDash;
  }

  finish(): Folded {
    const pieces = [];
    for (let at = 0; at < this.#length; at += 8192)
      pieces.push(
        Reflect.apply(String.fromCharCode, null, this.#codes.subarray(at, Math.min(at + 8192, this.#length))),
      );
    const [gaps, starts, ends] = [this.#gaps.subarray(0, this.#length), this.#starts, this.#ends];
    return { chars: pieces.join(""), gaps, starts, ends };
  }
}

/** Folds Markdown, from an offset on. */
export function fold(text: string, from = 0): Folded {
  const folder = new Folder(text);
  let at = from;
  MARKUP.lastIndex = from;
  for (let markup; (markup = MARKUP.exec(text)); at = MARKUP.lastIndex) {
    folder.addText(at, markup.index);
    folder.addMarkup(markup);
  }
  folder.addText(at, text.length);
  return folder.finish();
}
