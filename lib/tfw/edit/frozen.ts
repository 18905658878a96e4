import { AppError } from "@/lib/core/errors";
import { readOutline, type Passage } from "../markdown/outline";
import { fieldsNamed } from "../read/fields";
import { headingsOf, numberOf } from "./notes";

/** The vision, target state, phases, definitions of done and of failure, and principles. */
const USUALLY_FROZEN = "1, 3–7";

/** The numbers in "§2, §7.2" or "3–5". */
export function sectionsIn(text: string): string[] {
  return [...text.matchAll(/(\d+(?:\.\d+)*)(?: ?[–—-] ?§? ?(\d{1,2})(?![.\d]))?/g)].flatMap(
    ([, first = "", last]) =>
      last && Number(last) > parseInt(first)
        ? Array.from({ length: Number(last) - parseInt(first) + 1 }, (_, at) => `${parseInt(first) + at}`)
        : first,
  );
}

/** True for a heading that is marked frozen, false for one that is marked free. */
function markOf({ text }: Passage) {
  if (/🔒|FROZEN|ЗАМОРОЖЕН/.test(text) || /[([](?:frozen|заморожен\p{L}*)[)\]]/iu.test(text)) return true;
  return /🟢|FREE|APPEND-ONLY/.test(text) ? false : undefined;
}

/** What the owner's approval has frozen in an HL: by the marks in its headings, else by the lists in its header. */
export function frozenIn(hl: string) {
  const outline = readOutline(hl);
  const headings = headingsOf(outline);
  const header = { ...outline, blocks: outline.blocks.filter(({ line }) => line < (headings[1]?.line ?? 0)) };
  const field = (name: string) => fieldsNamed(header, name)[0]?.value;
  // The template marks its sections from the start, but a draft is still free.
  const contract = field("contract|контракт") ?? "";
  const isDraft = /^\P{L}*(?:draft|not|unfrozen|черновик|не )/iu.test(contract);
  const saysNoMore = /frozen|заморожен/i.test(contract) && !headings.some(markOf);
  const list = (name: string) => field(name)?.replace(/\d{4}-\d\d-\d\d/g, "");
  const frozen = sectionsIn(list("frozen|заморожен[оы]") ?? (saysNoMore ? USUALLY_FROZEN : ""));
  const free = sectionsIn(list("free|свободн[оы]") ?? "");
  const listed = (number = "") => (free.includes(number) ? false : frozen.includes(number) || undefined);

  const around: { level: number; isFrozen: boolean }[] = [];
  const sections = headings.map((heading, index) => {
    while ((around.at(-1)?.level ?? 0) >= heading.level) around.pop();
    const number = numberOf(heading);
    const isTitle = index === 0 && heading.level === 1;
    const isFrozen =
      !isDraft && !isTitle && (markOf(heading) ?? listed(number) ?? around.at(-1)?.isFrozen ?? false);
    around.push({ level: heading.level, isFrozen });
    return { heading, number, isFrozen, text: hl.slice(heading.start, headings[index + 1]?.start).trim() };
  });

  function has(number: string): boolean {
    const own =
      sections.find((section) => section.number === number)?.isFrozen ?? (!isDraft && listed(number));
    return own ?? (number.includes(".") && has(number.replace(/\.\d+$/, "")));
  }
  return { has, sections: sections.filter(({ isFrozen }) => isFrozen) };
}

/** Gives back the edited HL, unless the edit has changed a frozen section. */
export function keepingFrozen(before: string, after: string): string {
  const { sections } = frozenIn(before);
  const kept = sections.length ? frozenIn(after).sections.map(({ text }) => text) : [];
  const changed = sections.find(({ text }) => !kept.includes(text));
  if (!changed) return after;
  throw new AppError(
    "conflict",
    `The framing's section "${changed.heading.text}" is frozen. Propose the change in its Amendment Log.`,
  );
}
