import { paragraphs } from "@/lib/tfw/markdown/write";
import type { Swarm } from "../schema";
import { ADVISER, ASSESSOR, STRATEGIST } from "./mindsets";

export const compare: Swarm = {
  version: 1,
  name: "compare",
  description: "Holds each option against the same criteria, with an agent for each, and recommends one.",
  when: "Use it to choose among options that can be named: vendors, libraries, designs, sites. If the options have yet to be found, run research first.",
  kind: "document",
  context: ["AGENTS.md"],
  stages: [
    {
      id: "frame",
      agent: "coordinator",
      mindset: STRATEGIST,
      instructions: paragraphs(
        "Set the terms of the comparison before anyone looks at an option. Under Decision, say in one sentence what is being chosen, and for whom.",
        "Under Options, write a plain list with one option to a line and nothing else: each line gets an agent of its own. Take the options that people named, in their words. Add keeping things as they are, where that is possible, and any obvious rival that they left out, marked as your addition.",
        "Under Constraints, list what rules an option out. Under Criteria, give a table of at most seven, the weightiest first, with why each matters here and what to find out, in a unit that suits every option. Where the documents give no figure, ask for it and invent none. Favour no option.",
      ),
      sections: ["Decision", "Options", "Constraints", "Criteria"],
      tools: ["read", "search"],
      writes: "1_frame.md",
      gate: "human",
    },
    {
      id: "assess",
      agent: "fresh",
      mindset: ASSESSOR,
      instructions: paragraphs(
        "Assess the one option that is your item, on the frame's terms and any User Direction in it. Other agents have the other options, so do not compare or rank.",
        "Under Constraints, say for each one whether the option meets it, breaks it, or could not be checked. Under Criteria, give a table with a row for every criterion, in the frame's order and wording, and the columns Criterion, Finding, Source and Date. Use the frame's units. Under Source, quote the words that the finding rests on; under Date, say when they were written. Mark what comes from memory. Where you found nothing, write no evidence.",
        "Under Risks, give what the criteria miss: how the option fails, what it locks in, and what is about to change. Under Unknowns, say what is still open and how it could be found out.",
      ),
      sections: ["Constraints", "Criteria", "Risks", "Unknowns"],
      checklist: [
        "Every criterion has a finding with a dated quotation, or says that there is no evidence",
        "At least one source is independent of the option's maker",
      ],
      each: { stage: "frame", section: "Options" },
      tools: ["read", "search", "web-search", "web-fetch"],
      writes: "2_assess.md",
      gate: "checked",
    },
    {
      id: "recommend",
      agent: "fresh",
      mindset: ADVISER,
      instructions: paragraphs(
        "Write for someone who will read nothing else. Open with the Answer, in one paragraph: the option that you recommend, how sure you are, and the reason that decided it. If none meets the constraints, or the evidence cannot choose, say that.",
        "Under Comparison, give one table with a row for each option and a column for each criterion. Fill each cell with the assessment's own finding, shortened; keep no evidence as it is. Repeat the citations that decide. An option that was dropped or not assessed keeps its row and says so. Below the table, say why each other option lost, starting with the runner-up.",
        "Under What Would Change It, name the facts or priorities that would reverse your answer. Under Unknowns, list what to check before committing. Add no findings of your own.",
      ),
      sections: ["Answer", "Comparison", "What Would Change It", "Unknowns"],
      tools: [],
      writes: "ANSWER.md",
      gate: "human",
    },
  ],
};
