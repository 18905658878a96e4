const briefing = `
# Briefing — {task key}, iteration {number}

> Goal: {the decision that this research serves, in one sentence}

## Research Plan

**Gather**
- {what to find out, and where to look}

**Extract**
- {what to compare or combine}

**Challenge**
- {the belief that would cost most if it were wrong}

## Hypotheses (from HL §10)

| # | Hypothesis | HL Status |
|---|---|---|
| {id} | {as the HL words it} | {status} |

{For each: the observation that would refute it.}

## Proposed Hypotheses

{Leave this section out unless the HL lacks a claim that the decision turns on. Later stages test one only if a person accepts it.}

- {one sentence that could be refuted, without an id}

## Scope Intent

- **In scope:** {what this iteration will settle}
- **Out of scope:** {what it leaves alone, and why}

## Guiding Questions

1. {a question whose answer would change the plan}
`;

const gather = `
# Gather — {task key}, iteration {number}

## Dimensions

{One row per choice that can be made apart from the others. Add columns for more alternatives.}

| Dimension | Alt A | Alt B | Alt C | Alt D |
|---|---|---|---|---|
| D1: {name} | {short name} | {short name} | {short name} | |

## Findings

### G1: {the finding, as a claim}

{What you found, and which hypotheses it bears on.}

- **Evidence:** {a citation with the source's exact words; or "no evidence", and whether you infer it or recall it}
- **Dated:** {when the source was written, or "undated"}

## Gaps

- {what you looked for and did not find}
`;

const extract = `
# Extract — {task key}, iteration {number}

## Configuration Space

{One column per dimension. Spell dimensions and alternatives exactly as Gather does.}

| Config | D1: {name} | D2: {name} | D3: {name} |
|---|---|---|---|
| C1 | {alternative} | {alternative} | {alternative} |

{If the table is not the whole space: the rule by which you chose its rows.}

## Findings

### E1: {the pattern, as a claim}

{The G findings that it rests on, and the configurations that it concerns. Cite any source that you add, with its exact words and its date.}
`;

const challenge = `
# Challenge — {task key}, iteration {number}

## Consistency Check

**Incompatible pairs:**

| Dimension A | Alternative | Dimension B | Alternative | Why incompatible |
|---|---|---|---|---|
| D1: {name} | {alternative} | D2: {name} | {alternative} | {reason, with its evidence} |

{Give every configuration a row of its own in exactly one of the next two tables. One that is left out counts as unclear.}

**Eliminated configurations:**

| Config | Why eliminated |
|---|---|
| {id} | {the pair or the evidence that rules it out} |

**Surviving configurations:**

| Config | D1: {name} | D2: {name} | D3: {name} | Notes |
|---|---|---|---|---|
| {id} | {alternative} | {alternative} | {alternative} | {the hardest attack that it withstood} |

**Unexpected survivors:**

- {id}: {why it holds although nobody favoured it}

## Findings

### K1: {the attack, as a claim}

{What you tried, what you found, and what it means for which hypothesis.}

- **Evidence:** {a citation with the source's exact words, or "no evidence"}
- **Dated:** {when the source was written, or "undated"}
`;

const RES = `
# RES — {task key}: {task title}

> **Status**: 🔬 RES — Iteration {number} complete
> **Parent HL**: {the HL's file name}

## Answer

{For a reader who has seen no other file: name options in words, never by an id alone.}

- **Recommendation:** {the option to take, in one sentence; or that the evidence cannot choose yet}
- **How sure:** {High, Medium or Low, and what limits it}
- **Why:** {the reasons that decided it, with the citations that weigh most}
- **What would change it:** {the facts or priorities that would reverse it}

{A row for each surviving option, and a column for each of the HL's criteria. If it names none, use those that the question implies, and say so.}

| Option | {criterion} | {criterion} |
|---|---|---|
| {option} | {what was found, or "no evidence"} | {what was found, or "no evidence"} |

## Research Context

{What was asked, and which decision waits on the answer.}

## Decisions

{Number on from the last decision of earlier iterations.}

| # | Decision | Rationale |
|---|---|---|
| D1 | {what to do} | {why, naming findings and configurations} |

## Open Questions

| # | Question | Status | Answer |
|---|---|---|---|
| Q1 | {question} | {Open or Answered} | {what is known so far} |

## Hypotheses (from HL §10)

| # | Hypothesis | HL Status | RES Status | Evidence |
|---|---|---|---|---|
| {id} | {as the HL words it} | {status} | {one word: Confirmed, Partial, Refined, Refuted, Inconclusive, Superseded or Deferred} | {the ids of the findings that decide it, the citation that weighs most, and any reservation; or "no evidence"} |

## HL Update Recommendations

| # | What to update | Source |
|---|---|---|
| 1 | {the HL's section, and the change} | {decision or finding} |

## Fact Candidates

{Only what people said about this project and no file records. Leave the table empty if there is nothing.}

| # | Category | Candidate | Source | Confidence |
|---|---|---|---|---|
| FC1 | {category} | {the fact} | {who said it, at which gate} | {High, Medium or Low} |

## Strategic Insights (Research)

{Only what follows from people's own knowledge of the field. Leave the table empty if there is nothing.}

| # | Category | Insight | Source | Confidence |
|---|---|---|---|---|
| SS1 | {category} | {the insight, and what it changes} | {who said it, at which gate} | {High, Medium or Low} |

## Findings Map

{A small Mermaid diagram from findings to decisions, if it helps.}

## Iteration Status

- **Iteration:** {number} of {min} (min) / {max} (max)
- **Hypotheses tested:** {id (verdict), for each}
- **Hypotheses deferred:** {id (reason), for each, or None}
- **Gaps discovered:** {what is still unknown, or None}
- **Superseded decisions:** {the new id supersedes the old id (reason), or None}

### Open Threads (for next iteration)

| # | Thread | Why it matters | Suggested focus |
|---|---|---|---|
| 1 | {what is unfinished} | {what depends on it} | {the next step} |

### Recommendation

{Tick exactly one.}

- [ ] **SUFFICIENT** — {why the decision can be made now}
- [ ] **MORE NEEDED** — {what another iteration would settle}
- [ ] **BLOCKED** — {what stands in the way, and who can move it}

## Conclusion

{One paragraph: how old the sources are, and the weakest point of this research.}
`;

export const RESEARCH_TEMPLATES = new Map(Object.entries({ briefing, gather, extract, challenge, RES }));
