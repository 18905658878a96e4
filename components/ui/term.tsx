import { GLOSSARY, hintOf, type TermId } from "@/lib/core/glossary";

/**
 * A plain word from the glossary, with its meaning and the method's name for it as a hint.
 * `lower` is for the middle of a sentence. The hint takes no focus, so a term can label a button or a tab.
 */
export function Term({ of, lower }: { of: TermId; lower?: boolean }) {
  const { word } = GLOSSARY[of];
  return <span title={hintOf(of)}>{lower ? word.toLowerCase() : word}</span>;
}
