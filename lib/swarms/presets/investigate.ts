import { paragraphs } from "@/lib/tfw/markdown/write";
import type { Swarm } from "../schema";
import { CRITIC, EXPLORER, STRATEGIST } from "./mindsets";
import { SYNTHESIS } from "./research";

export const investigate: Swarm = {
  version: 1,
  name: "investigate",
  description: "Gives each hypothesis an Explorer and a Critic of its own, then concludes.",
  when: "Use it when the hypotheses can be tested apart from each other and each deserves a full look. If the question is which combination of choices works, use research.",
  kind: "research",
  context: ["AGENTS.md"],
  stages: [
    {
      id: "briefing",
      agent: "coordinator",
      mindset: STRATEGIST,
      instructions: paragraphs(
        "Plan this iteration. State in one sentence the decision that the research serves. Each hypothesis in focus will get an Explorer and then a Critic of its own, who start with nothing but files.",
        "Under Hypotheses, list them with the HL's own ids and wording. Under Tests, give each a short plan: the observation that would refute it, the one that would confirm it, and where to look. Fix any threshold now, before the evidence is in. List any claim that the HL lacks under Proposed Hypotheses, without an id. If there are earlier RES files, start from their open threads, and reopen a settled point only for a stated reason.",
        "Under Scope Intent, say what this iteration leaves alone, and which hypotheses depend on each other. Ask only questions that no document answers and whose answers would change the plan.",
      ),
      sections: ["Hypotheses", "Tests", "Scope Intent"],
      tools: ["read", "search"],
      writes: "1_briefing.md",
      gate: "human",
    },
    {
      id: "gather",
      agent: "fresh",
      mindset: EXPLORER,
      instructions: paragraphs(
        "Collect the evidence on the one hypothesis that is your item. Follow the briefing's test for it, and any User Direction. Look as hard for what speaks against it as for what speaks for it, inside the project and outside, as far as your tools allow.",
        "Under Findings, give each finding a heading with an id made from the hypothesis's number and a letter: G3a, G3b and so on for H3. Other agents number theirs in the same way, so that no two clash. Give the claim, a quotation of the words that it rests on, the source's date, and which way it points. Mark what comes from memory.",
        "Under Gaps, say what you looked for and could not find. If that is everything, write no evidence. Give no verdict.",
      ),
      sections: ["Findings", "Gaps"],
      checklist: [
        "The observation that would refute it was looked for",
        "Every finding quotes and dates its source, or says that there is no evidence",
      ],
      each: "hypotheses",
      tools: ["read", "search", "web-search", "web-fetch"],
      writes: "2_gather.md",
      gate: "human",
    },
    {
      id: "challenge",
      agent: "fresh",
      mindset: CRITIC,
      instructions: paragraphs(
        "Test the one hypothesis that is your item, and the findings that were gathered on it. Use those on other hypotheses only where they contradict them. Attack the side to which the evidence leans, whichever it is.",
        "Read the passage around each weighty quotation: does it support the claim, and is it still current? Look for another explanation of the same facts, and for the conditions under which the result turns over. Under Findings, give each attack a heading with an id made from the hypothesis's number and a letter: K3a, K3b and so on for H3. Quote and date your counter-evidence, or write no evidence.",
        "Under What Stands, name the findings that survived and those that fell, and say whether the briefing's test was met, failed or never really made.",
      ),
      sections: ["Findings", "What Stands"],
      checklist: [
        "The weightiest finding was checked against its source",
        "Another explanation of the evidence was tried",
      ],
      each: "hypotheses",
      tools: ["read", "search", "web-search", "web-fetch"],
      writes: "3_challenge.md",
      gate: "human",
    },
    SYNTHESIS,
  ],
};
