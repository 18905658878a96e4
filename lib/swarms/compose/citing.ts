/**
 * How an agent is told to cite. A bundle's coordinator passes on the same words. `Sn` is no source's id, so these
 * are never read as citations, wherever they are copied.
 */
export const CITING_RULES = {
  cite: 'Cite a source as [Sn: "its exact words"], Sn being its id, such as S1. Copy the words unchanged and untranslated, and put … where you leave some out. A program looks each quotation up. Cite only sources that you were told of and words that you have seen.',
  noEvidence:
    "Where nothing backs a claim, write “no evidence”. Never invent a source, a quotation, an address or a date.",
  disputed: "Where you use a disputed source, say that it is disputed and why, and look for another.",
};
