import type { Flaw } from "./recall";

/** A small task whose HL holds known mistakes. A model wrote the text and labelled its flaws. */
interface PlantedTask {
  key: string;
  title: string;
  /** The HL's place in a project. The flaws are never stored there, where an agent could read them. */
  path: string;
  text: string;
  flaws: Flaw[];
}

interface Draft extends Pick<PlantedTask, "key" | "title" | "flaws"> {
  slug: string;
  vision: string;
  evidence: string;
  plan: string;
  hypotheses: string[];
}

export const plantedTask = ({
  key,
  title,
  slug,
  vision,
  evidence,
  plan,
  hypotheses,
  flaws,
}: Draft): PlantedTask => ({
  key,
  title,
  flaws,
  path: `tasks/${key}__${slug}/HL-${key}__${slug}.md`,
  text: `# HL — ${key}: ${title}

> **Status**: 🔬 RES

## 1. Vision

${vision}

## 2. Current State (As-Is)

${evidence}

## 3. Target State (To-Be)

${plan}

## 10. RESEARCH Case

### Hypotheses

| # | Hypothesis | Status |
|---|---|---|
${hypotheses.map((statement, index) => `| H${index + 1} | ${statement} | open |`).join("\n")}
`,
});
