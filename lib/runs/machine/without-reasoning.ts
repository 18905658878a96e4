const FENCE = /^[ \t]*(`{3,}|~{3,})/;
const HEADING = /^#{1,6} /;
/** Inline code is matched too, so that a tag inside it is passed over. */
const TAG_OR_CODE = /(`+)[^`]*\1|<(\/?)(think|thinking|thought|reasoning)>|\[(\/?)THINK\]/g;
/** A document may use these as tags of its own, so they count only before it begins. */
const ALSO_IN_DOCUMENTS = ["thought", "reasoning"];

/** A reply without the reasoning that some models write into it. Tags in code, or that a sentence talks about, stay. */
export function withoutReasoning(reply: string): string {
  if (!/<\/?(?:think|thought|reasoning)|\[\/?THINK\]/.test(reply)) return reply;
  return new Scanner(reply).read();
}

class Scanner {
  private kept = "";
  private at = 0;
  private isAtLineStart = true;
  private fence = "";
  private hasHeading = false;
  private hasTitle = false;
  private hasOpened = false;
  /** The closing tags that the rest of the reply lacks, so that none is searched for twice. */
  private readonly absent = new Set<string>();

  constructor(private readonly text: string) {}

  read(): string {
    const { text } = this;
    while (this.at < text.length) {
      const line = text.slice(this.at, text.indexOf("\n", this.at) + 1 || text.length);
      if (!(this.isAtLineStart && this.isCode(line)) && this.skipReasoning(line)) continue;
      this.hasHeading ||= !this.fence && HEADING.test(line);
      this.hasTitle ||= !this.fence && line.startsWith("# ");
      this.kept += line;
      this.at += line.length;
      this.isAtLineStart = true;
    }
    return this.kept;
  }

  private isCode(line: string): boolean {
    const [, mark = ""] = FENCE.exec(line) ?? [];
    const wasOpen = !!this.fence;
    if (!wasOpen) this.fence = mark;
    else if (mark.startsWith(this.fence) && line.trim() === mark) this.fence = "";
    return wasOpen || !!mark || (this.hasHeading && /^(?: {4}|\t|>)/.test(line));
  }

  /** Moves past the first block of reasoning that opens or ends in this line. False if there is none. */
  private skipReasoning(line: string): boolean {
    for (const { 0: tag, 1: code, 2: slash, 3: name = "", 4: squareSlash, index } of line.matchAll(
      TAG_OR_CODE,
    )) {
      if (code || (this.hasHeading && ALSO_IN_DOCUMENTS.includes(name))) continue;
      const [before, after] = [line.slice(0, index), line.slice(index + tag.length)];
      const from = this.at + index + tag.length;
      if (slash || squareSlash) {
        // Some chat templates put the opening tag in the prompt, so that only the closing one is in the reply.
        const endsThought = !after.trim() || HEADING.test(after);
        if (this.hasOpened || this.hasTitle || !endsThought || ALSO_IN_DOCUMENTS.includes(name)) continue;
        [this.kept, this.hasHeading, this.hasOpened] = ["", false, true];
        return this.goOnAt(from, "");
      }
      this.hasOpened = true;
      const end = this.endOf(tag.replace(/^./, "$&/"), from);
      const isFirst = !before.trim() && !this.hasHeading && !this.kept.trim();
      if (isFirst || opensReasoning(before, after, end !== undefined))
        return this.goOnAt(end ?? this.text.length, before);
    }
    return false;
  }

  private endOf(closing: string, from: number): number | undefined {
    const index = this.absent.has(closing) ? -1 : this.text.indexOf(closing, from);
    if (index >= 0) return index + closing.length;
    this.absent.add(closing);
  }

  private goOnAt(end: number, before: string): true {
    const space = /\s*/y;
    space.lastIndex = end;
    const gap = space.exec(this.text)?.[0] ?? "";
    this.at = end + gap.length;
    const startsLine = gap.includes("\n") || HEADING.test(this.text.slice(this.at, this.at + 7));
    if (before.trim())
      this.kept += before.trimEnd() + (startsLine ? gap.replace(/^[ \t]*/, "") || "\n\n" : " ");
    this.isAtLineStart = !before.trim() || startsLine;
    return true;
  }
}

/** A sentence that talks about a tag leads up to it or goes on after it. Reasoning starts a line or a sentence of its own. */
function opensReasoning(before: string, after: string, isClosed: boolean): boolean {
  const startsSentence = /(?:^|[.!?|。])$/.test(before.trimEnd());
  const goesOn = /^(?:[ \t]+\p{Ll}|[ \t]*[.,;:…)"'”’<|/])/u.test(after);
  if (goesOn) return false;
  return startsSentence || (isClosed && !/["'“‘(]$/.test(before));
}
