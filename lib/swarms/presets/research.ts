import { paragraphs } from "@/lib/tfw/markdown/write";
import type { Stage, Swarm } from "../schema";
import { ANALYST, CRITIC, EXPLORER, STRATEGIST, SYNTHESIST } from "./mindsets";

/** The last stage of every preset that gives verdicts. */
export const SYNTHESIS: Stage = {
  id: "synthesis",
  agent: "coordinator",
  mindset: SYNTHESIST,
  instructions: paragraphs(
    "Write this iteration's RES from the stage files and what people said at the gates. Weigh the surviving options against the HL's criteria, and open with the Answer: your recommendation, how sure you are, why, and what would change it. If your template has no Answer, put that in its Conclusion.",
    "Give every hypothesis in focus one row, under its id, with the findings and quotation that decide it, or the words no evidence. Its RES Status is one word alone: Confirmed, Refuted, Partial (true in part), Refined (true once reworded), Inconclusive (tested, undecided), Superseded, or Deferred (not tested). Rest nothing on a quotation that was not found.",
    "State decisions as things to do, naming any that they replace. Record what is still open, and what should change in the HL. Fact Candidates and Strategic Insights come only from people. Tick exactly one recommendation: SUFFICIENT, MORE NEEDED or BLOCKED.",
  ),
  // The Answer is not required, because a project's own template may have no place for it.
  sections: ["Decisions", "Open Questions", "Hypotheses", "Iteration Status", "Conclusion"],
  tools: [],
  writes: "RES.md",
  gate: "human",
};

export const research: Swarm = {
  version: 1,
  name: "research",
  description: "Tests a task's hypotheses: plan, gather, lay out the options, attack them, conclude.",
  when: "Use it before a decision that is costly to undo, when the task has open hypotheses and more than one plausible design. For a single fact, look it up instead.",
  kind: "research",
  context: ["AGENTS.md"],
  stages: [
    {
      id: "briefing",
      agent: "coordinator",
      mindset: STRATEGIST,
      instructions: paragraphs(
        "Plan this iteration. State in one sentence the decision that the research serves. Then give each of Gather, Extract and Challenge three to five concrete things to do, naming the task's sources by id, and files by path, where you can.",
        "List the hypotheses in focus under the HL's own ids and wording, and say for each what observation would refute it. List any claim that the decision turns on, and that the HL lacks, under Proposed Hypotheses, without an id. If there are earlier RES files, build on their decisions and open threads, and reopen a settled point only for a stated reason.",
        "Draw the scope: what this iteration will settle, and what it leaves alone. Ask only questions that no document answers and whose answers would change the plan. The agents after you start with nothing but files, so write down whatever they need to know.",
      ),
      sections: ["Research Plan", "Hypotheses", "Scope Intent"],
      tools: ["read", "search"],
      writes: "1_briefing.md",
      gate: "human",
    },
    {
      id: "gather",
      agent: "fresh",
      mindset: EXPLORER,
      instructions: paragraphs(
        "Carry out the briefing's plan for Gather, and follow any User Direction in it. Look both inside the project and outside it, as far as your tools allow. Mark what comes from memory.",
        "Record each finding as G1, G2 and so on: the claim, a quotation of the words that it rests on, the source's date or that it has none, and the hypotheses that it bears on. Where you find nothing, write no evidence.",
        "Then break the problem into Dimensions: choices that can be made independently of each other. Give each at least three real alternatives, with short names that later stages can reuse exactly. If there are fewer than three dimensions, say so and compare the options directly. Recommend nothing. End with what you looked for and could not find.",
      ),
      sections: ["Dimensions", "Findings"],
      checklist: [
        "Every hypothesis in focus has a finding or a named gap",
        "Every finding quotes and dates its source, or says that there is no evidence",
        "Each dimension is independent of the others and has real alternatives",
      ],
      tools: ["read", "search", "web-search", "web-fetch"],
      writes: "2_gather.md",
      gate: "human",
    },
    {
      id: "extract",
      agent: "fresh",
      mindset: ANALYST,
      instructions: paragraphs(
        "Build the Configuration Space from Gather's Dimensions: a table with one column per dimension and one row per configuration, numbered C1, C2 and so on. Each cell holds one alternative, spelled exactly as Gather spells it.",
        "Include the current state, every option that someone proposed, and any other combination that the findings make workable. If the whole space has more than about twenty rows, choose rows so that every alternative appears, and state your rule. If Gather found too few dimensions, compare its options point by point instead.",
        "Then record what the structure reveals as E1, E2 and so on: dependencies, trade-offs, contradictions between sources, and regions with no evidence. Name the G findings behind each, and quote both sides of a contradiction. Eliminate nothing and name no winner; that is the next stage's work.",
      ),
      sections: ["Configuration Space", "Findings"],
      checklist: [
        "Every alternative from Gather appears in a configuration",
        "Every finding names the evidence behind it",
      ],
      tools: ["read", "search", "web-fetch"],
      writes: "3_extract.md",
      gate: "human",
    },
    {
      id: "challenge",
      agent: "fresh",
      mindset: CRITIC,
      instructions: paragraphs(
        "Go through the dimensions two at a time and list the pairs of alternatives that cannot exist together, each with its reason. Eliminate the configurations that hold such a pair.",
        "Attack those that remain: edge cases, scale, cost, failure and recovery, and evidence that points the other way. Read the passage around each quotation that the favourite depends on: does it support the claim, and is it still current? For each hypothesis in focus, seek the observation that would refute it; quote it, or write no evidence.",
        "Account for every configuration under Extract's id, in exactly one table: eliminated, with a reason, or surviving, with the hardest attack that it withstood. Point out survivors that nobody expected. If nothing survives, say which constraint would have to give. Report errors in the earlier files as findings, with the passage quoted.",
      ),
      sections: ["Consistency Check", "Findings"],
      checklist: [
        "Every configuration is either a survivor or eliminated with a reason",
        "Every survivor faced a specific attack",
        "Counter-evidence was sought for every hypothesis in focus",
      ],
      tools: ["read", "search", "web-search", "web-fetch"],
      writes: "4_challenge.md",
      gate: "human",
    },
    SYNTHESIS,
  ],
};
