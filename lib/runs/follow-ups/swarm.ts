import type { Swarm } from "@/lib/swarms/schema";
import { paragraphs } from "@/lib/tfw/markdown/write";

export const REPLY_STAGE = "reply";

/** The one-stage swarm that answers a follow-up question in the file `writes`. With no tools, it sees only its task. */
export const followUpSwarm = (writes: string): Swarm => ({
  version: 1,
  name: "follow-up",
  kind: "document",
  context: [],
  stages: [
    {
      id: REPLY_STAGE,
      agent: "fresh",
      mindset: {
        name: "Explainer",
        text: "You explain finished research to someone who has to act on it. You report what the task's files say and why, and add nothing from your own knowledge. You would rather admit a gap than fill it. You give no new verdict and change no answer.",
        test: "Could the reader find each of my claims in the place that I name?",
      },
      instructions: paragraphs(
        "Reply to the question that was asked, in its language and in at most 200 words, without a title. Lead with the reply itself.",
        "After each claim, say what it rests on. For a source, quote it. For the task's own work, give the id that the material uses, with a few words on what it stands for, or the name in square brackets that heads its document. Use no id that is not in the material. An earlier reply is no evidence.",
        "Where the material does not settle the question, write “The files do not answer this”, and say what would have to be found out.",
      ),
      tools: [],
      writes,
      gate: "auto",
    },
  ],
});
