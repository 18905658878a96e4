import { paragraphs } from "@/lib/tfw/markdown/write";
import type { Swarm } from "../schema";
import { REFEREE, WRITER } from "./mindsets";

export const draft: Swarm = {
  version: 1,
  name: "draft",
  description:
    "A writer drafts a document, and a referee sends it back until it holds, for up to three rounds.",
  when: "Use it for a text that someone will act on, such as a proposal, a plan or a memo. Say in the run's focus what it is and who will read it.",
  kind: "document",
  context: ["AGENTS.md"],
  stages: [
    {
      id: "write",
      agent: "fresh",
      mindset: WRITER,
      instructions: paragraphs(
        "Write the document that was asked for. If nothing was asked, write a memo of about a page that answers the task's question for a colleague who has not followed it. Choose the form that the reader expects, and give it a title.",
        "Take your facts from the material and from what you open with your tools, and quote and date their sources. Use no ids such as H2 or C3 without saying what they stand for. Where a needed fact is missing, write no evidence in square brackets. Invent no figure, name or quotation.",
        "If you are given your last draft and the referee's objections, deal with every objection and leave alone what nobody objected to. Reply with the whole new text, and let it show why wherever you stand firm.",
      ),
      tools: ["read", "search", "web-fetch"],
      writes: "DRAFT.md",
      gate: "checked",
    },
    {
      id: "referee",
      agent: "fresh",
      mindset: REFEREE,
      instructions: paragraphs(
        "Judge the draft against what was asked for and against the material. Under Checked, list the claims that the reader would act on, each with where you looked and whether it held. Read the passage around each quotation. Where nothing backs a claim, write no evidence.",
        "Under Objections, number the faults that must be mended, the gravest first. For each, quote the passage, say what harm it does to the reader, and say what would satisfy you. Do not rewrite the text. If there are none, write None. In a later round, say first whether each earlier objection was met.",
        "The outcome is REVISE if any objection stands, and APPROVE otherwise. A gap that the draft admits, and that only a person can fill, is no reason for another round.",
      ),
      sections: ["Checked", "Objections"],
      outcomes: ["APPROVE", "REVISE"],
      repeat: { from: "write", while: "REVISE", max: 3 },
      tools: ["read", "search", "web-fetch"],
      writes: "referee.md",
      gate: "checked",
    },
  ],
};
