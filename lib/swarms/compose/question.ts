import type { Material } from "./context-items";
import { estimateTokens } from "./measure";
import type { StageRequest } from "./types";

/** In tokens. A model whose window is unknown is taken to be a small one. */
const ASSUMED_WINDOW = 8192;
/** The instructions, the reply, and a turn to repair it. */
const RESERVED = 2600;
const MOST_ROOM = 30_000;
/** The rest of the room goes to passages of the sources. */
const SHARE_OF_DOCUMENTS = 0.6;
/** Less than this of a longer text says nothing. */
const LEAST = 50;
const CUT = "\n[… There was no room for the rest.]";

/** The tokens that a follow-up question's documents and passages may take together. */
export function roomForQuestion({ contextWindow, material }: StageRequest): number {
  const free = (contextWindow ?? ASSUMED_WINDOW) - RESERVED - estimateTokens(material.focus ?? "");
  return Math.max(0, Math.min(MOST_ROOM, free));
}

/** A follow-up question's documents, cut to fit. Each gets a share in order of importance, and then what is left. */
export function materialsForQuestion(request: StageRequest): Material[] {
  const { documents = [] } = request.material.followUp ?? {};
  const parts = documents.map((one) => ({ ...one, wanted: estimateTokens(one.text), given: 0 }));
  let left = roomForQuestion(request) * SHARE_OF_DOCUMENTS;
  for (const share of [1 / 4, 1])
    for (const part of parts) {
      const frame = part.given ? 0 : estimateTokens(part.label + part.path + CUT);
      const more = Math.min(part.wanted - part.given, left * share - frame);
      if (part.given + more < Math.min(LEAST, part.wanted) || more <= 0) continue;
      part.given += more;
      left -= more + frame;
    }
  return parts.map(({ label, path, text, wanted, given }): Material => {
    const material = { kind: "document", label, source: label, path } as const;
    if (!given) return { ...material, whyMissing: "There was no room for it." };
    if (Math.ceil(given) >= wanted) return { ...material, text };
    const start = text.slice(0, (text.length * given) / wanted).replace(/\p{Cs}$/u, "");
    return { ...material, text: start + CUT, whyCut: "Only its start: there was no room for the rest." };
  });
}
