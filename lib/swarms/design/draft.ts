import { parseSwarm, type ParseProblem } from "../parse-swarm";
import type { Swarm } from "../schema";
import { rewriteYaml } from "./rewrite-yaml";

/** A swarm as it is being edited, in forms and as text by turns. */
export interface Draft {
  /** The text as it was last loaded or typed. */
  text: string;
  problems: ParseProblem[];
  /** While the text has problems, the last swarm that it held. In a form, its fields may be unfinished. */
  swarm: Swarm | null;
  /** Whether a form has changed the swarm since that text. */
  ahead: boolean;
  /** The selected stage's id. It is part of the draft so that an undo shows what it undid. */
  stage: string | null;
}

export function draftOfText(text: string, previous?: Pick<Draft, "swarm" | "stage">): Draft {
  const { swarm = previous?.swarm ?? null, problems } = parseSwarm(text);
  return { text, problems, swarm, ahead: false, stage: previous?.stage ?? null };
}

export const yamlOf = ({ text, swarm, ahead }: Pick<Draft, "text" | "swarm" | "ahead">) =>
  ahead && swarm ? rewriteYaml(text, swarm) : text;
