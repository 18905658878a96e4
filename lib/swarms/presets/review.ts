import { paragraphs } from "@/lib/tfw/markdown/write";
import type { Swarm } from "../schema";
import { ARBITER, AUDITOR, JUDGE, NEWCOMER } from "./mindsets";

export const review: Swarm = {
  version: 1,
  name: "review",
  description: "Checks finished work against its spec: map it, verify its claims, judge it, decide.",
  when: "Use it when a task or a phase has a spec (TS) and a report of the result (RF), and someone must decide whether the work is done.",
  kind: "review",
  context: ["AGENTS.md"],
  stages: [
    {
      id: "map",
      agent: "fresh",
      mindset: NEWCOMER,
      instructions: paragraphs(
        "Read the TS, then the RF. Describe in a few sentences what was asked, what was delivered, and which choices the author made on the way.",
        "Make a table with one row for every requirement and acceptance criterion in the TS. Beside each, put what the RF claims about it, quoting where the wording matters, or write that it is not mentioned. Aligned means only that the claim answers the requirement; whether the claim is true is the next stage's question.",
        "List the deviations in both directions: what was asked for and is not reported, and what is reported and was not asked for. Give the author's reason where there is one. Name the files that the RF says were changed.",
      ),
      sections: ["Understanding", "Alignment", "Deviations from TS"],
      checklist: ["Every requirement of the TS has a row", "Deviations are listed in both directions"],
      tools: ["read", "search"],
      writes: "review/map.md",
      gate: "human",
    },
    {
      id: "verify",
      agent: "fresh",
      mindset: AUDITOR,
      instructions: paragraphs(
        "Take the claims from the map and check them against the project itself, the riskiest first. Open the files that the RF names, and check at least every claim on which an acceptance criterion rests. After a discrepancy, check all the rest as far as your limits allow.",
        "Log each check as V1, V2 and so on: the claim, what you saw, quoted, with its path and line, and whether the two match. Follow the RF's references and see that they lead to what it says.",
        "Collect the discrepancies in one list. In another, put every claim that you could not check, marked no evidence, with what it would take. If you cannot see the code or run a command, say so; never report a check that you did not make.",
      ),
      sections: ["Verification Log", "Discrepancies Found"],
      checklist: [
        "Every acceptance criterion is checked or listed as not verified",
        "Every check says what was seen and where",
      ],
      tools: ["read", "search"],
      writes: "review/verify.md",
      gate: "human",
    },
    {
      id: "judge",
      agent: "fresh",
      mindset: JUDGE,
      instructions: paragraphs(
        "Rule on each check in the template: Pass, Fail or Unproven, citing the V entry or the passage that decides it. Add checks that this kind of work calls for, such as tests and error handling for code, or accuracy and working examples for documents.",
        "Hold the work against the HL's principles and the project's rules as well as against the TS. Work can meet every criterion and still miss the purpose; if it does, show how.",
        "Record each fault as J1, J2 and so on, the gravest first. Say whether it is blocking or minor, what harm it does, and the smallest change that would put it right. Keep faults that were there before this work apart. Leave the overall verdict to the next stage.",
      ),
      sections: ["Checklist", "Findings"],
      checklist: ["Every ruling cites evidence", "Every fault is marked blocking or minor"],
      tools: ["read", "search"],
      writes: "review/judge.md",
      gate: "human",
    },
    {
      id: "decide",
      agent: "coordinator",
      mindset: ARBITER,
      instructions: paragraphs(
        "Write the REVIEW from the three stage files and from what people said at the gates. Condense them, and point to their entries rather than repeating them.",
        "Give exactly one verdict, the same at the top and in the Verdict section. APPROVE: the criteria are met and no blocking fault remains. REVISE: the approach is sound, but named faults must be fixed or named claims proved. REJECT: the approach or the spec is wrong, and fixes will not save it.",
        "For REVISE, number the fixes and say how to tell that each is done. For REJECT, say what must be thought through again. Whatever the verdict, state what could not be verified, and carry minor faults into the table of tech debt.",
      ),
      sections: ["Map", "Verify", "Judge", "Verdict"],
      tools: [],
      writes: "REVIEW.md",
      gate: "human",
    },
  ],
};
