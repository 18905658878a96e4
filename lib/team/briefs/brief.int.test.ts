import { parseHTML } from "linkedom";
import mammoth from "mammoth";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { decideGate, forkRun, adoptRun } from "@/lib/runs/contracts";
import { restClient } from "@/lib/testing/api";
import { LOAD_TEST, loadTest, QUEUE, QUEUE_FILES } from "@/lib/testing/brief-files";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { addPerson } from "@/lib/testing/people";
import { projectWithTask, reach, useModelServer } from "@/lib/testing/runs";
import { importInto, projectWith } from "@/lib/testing/sample-project";
import { TASK_FOLDER } from "@/lib/testing/small-swarm";
import { writeSource } from "@/lib/tfw/evidence/source-file";
import { downloadBrief, getBrief } from "./contracts";

useDatabase();
const model = useModelServer();
useWorker();

const api = restClient();
const RES =
  "# RES\n\n## Hypotheses\n\n| # | RES Status |\n|-|-|\n| H1 | Confirmed |\n\n## Answer\n\nKeep it.\n";

const briefOf = async (project) => (await api.call(getBrief, { project, task: "T-1" })).markdown;

/** Each format as its reader sees it, through a reader that did not write it. */
async function pagesOf(project) {
  const download = (format) => api.download(downloadBrief, { project, task: "T-1", format });
  const buffer = Buffer.from(await (await download("word")).arrayBuffer());
  const bodies = {
    markdown: new MarkdownIt({ html: true }).render(await (await download("markdown")).text()),
    html: /<main>([^]*)<\/main>/.exec(await (await download("html")).text())[1],
    word: (await mammoth.convertToHtml({ buffer })).value,
  };
  return Object.entries(bodies).map(([format, html]) => {
    const { document } = parseHTML(`<html><body>${html}</body></html>`);
    const all = (selector) => [...document.querySelectorAll(selector)];
    const links = all("a[href]").map(({ href }) => href);
    return { format, all, text: document.body.textContent, links: links.filter((to) => to[0] !== "#") };
  });
}

test("a brief opens with the answer, says what each id stands for, and marks what is doubtful", async () => {
  const brief = await briefOf(await projectWith(QUEUE_FILES));
  expect(brief.replace(/As of .*\d/, "As of today")).toMatchInlineSnapshot(`
    "# Should our job queue move to PostgreSQL?

    *As of today*

    ## Proposed answer

    *This is what the research proposes. Nobody has recorded a decision.*

    **Recommendation:** Move to PostgreSQL.

    **How sure:** Fairly sure, though hypothesis 3 is weak.

    **Why:** hypothesis 1 holds (*There is room to spare*), and we keep files in Amazon S3 anyway.

    | Option | Throughput | Safe on restart |
    | - | - | - |
    | Redis | Ample | No |
    | **PostgreSQL** | Enough \\[1] | Yes |

    **⚠ 1 verdict is a guess at unclear wording. 1 citation could not be confirmed in its source. 1 source is disputed.**

    ## Hypotheses

    ### 1. PostgreSQL keeps up with our peak

    **Confirmed.**

    - *There is room to spare.* Our peak is 800 a second, and (“PostgreSQL handled 9,000 jobs a second” \\[1, p. 4]).

    ### 2. Redis loses jobs on a restart

    **Confirmed.** **⚠ This rests on a citation that could not be confirmed.**

    Evidence: Seen once (something that is not on record)

    - *There is room to spare* (see hypothesis 1)
    - *A restart drops jobs.* The test pulled the plug once.

      It counted the losses (“Redis lost 41 jobs in the restart test” \\[1] **⚠ misquoted: the source says “Redis lost 14 jobs in the restart test”**).

    ### 3. The move takes under a week

    **⚠ A guess: confirmed. The wording is unclear: “Seems to hold up”** **⚠ This rests on a disputed source.**

    Evidence: “Most teams move in three days” \\[2] **⚠ disputed source**

    ## What is still unknown

    - Does vacuuming keep up?

    ## Who reviewed it

    No review of the result is on record.

    ## References

    1. R. Okafor. **Load test of two queues.** Published 1 March 2026. <https://example.com/load-test> (read on 2 April 2026)
    2. **A vendor's notes.** From the file notes.pdf. **⚠ Disputed by Rex: They sell the migration**

    *Software looked for each quotation that has a number beside it in a stored copy of that source, and those that it did not find are marked. That shows that the words are there, not that they are true.*
    "
  `);
});

test("the three formats have the same headings, table, words and link", async () => {
  const pages = await pagesOf(await projectWith(QUEUE_FILES));
  for (const { all, text, links } of pages) {
    expect(all("h1, h2, h3")).toHaveLength(9);
    expect(all("th").map(({ textContent }) => textContent)).toEqual([
      "Option",
      "Throughput",
      "Safe on restart",
    ]);
    expect(text.replace(/\s/g, "")).toBe(pages[0].text.replace(/\s/g, ""));
    expect(links).toEqual(["https://example.com/load-test"]);
  }
});

test("a decision leads, and a passage that has gone is told from a misquotation", async () => {
  const project = await projectWith(QUEUE_FILES);
  await importInto(project, {
    [LOAD_TEST]: loadTest("Nothing is left."),
    [`${QUEUE}/DECISION.md`]:
      "---\nby: Ada\ndate: 2026-05-04\nrevisit: 2026-06-01\nrests_on:\n  H2: refuted\n---\n\nWe stay on C1.\n",
  });
  const brief = await briefOf(project);
  expect(brief).toMatch(/## Decision\n\nWe stay on Redis.\n\n\*Decided by Ada on 4 May 2026.*1 June 2026/);
  expect(brief).toContain("revisit this decision has come. 1 verdict has changed since this was decided.");
  expect(brief).toContain("⚠ When the decision was made: refuted.");
  expect(brief).toMatch(/1 quoted passage is no longer in its source.*\n\n## What the research proposes/);
  expect(brief).toContain("jobs a second” \\[1] **⚠ no longer in the source**");
  expect(brief).toContain("restart test” \\[1] **⚠ not found in the source**");
});

test("text stays text, and addresses, secrets and other tasks stay out", async () => {
  const odd = "<img src=x onerror=alert(1)> </title> [a](javascript:b) *c* | 数据 שלום";
  const project = await projectWith({
    "tasks/T-2__merger/HL-T-2__merger.md": "# HL — T-2: The secret merger\n",
    "tasks/T-2__merger/sources/S1__page.md": writeSource(
      { title: odd, authors: ["ada@example.org"], url: "https://ada:hunter2@example.com/p?token=abc123" },
      "Write to ada@example.org today.",
    ),
    [`${QUEUE}/sources/S1__script.md`]: writeSource({ title: "Odd", url: "javascript:alert(1)" }, "Words."),
    [`${QUEUE}/ANSWER.md`]: `# Answer

Да, переходим [T-2/S1: "Write to ada@example.org today"] [S1]. <!-- not for them --> \u0007\u202e

<script>alert(1)</script>

![A chart](https://example.com/x.png), [the task](../T-2__merger/HL.md), [a guess](https://example.com/G1?api_key=abc123),
[mail](mailto:ada@example.org) http://10.0.0.5/p/other/tasks/T-2 and http://10.0.0.5/shared/${"a".repeat(48)}.

Or board/invite/abc123${"a".repeat(42)}, or postgres://ada:hunter2!x@db.example.com/jobs?password=abc123.
`,
  });
  for (const { all, text, links } of await pagesOf(project)) {
    expect([all("img, script"), links]).toEqual([[], []]);
    for (const kept of [
      odd,
      "<script>alert(1)</script>",
      "Да, переходим (“Write to [e-mail address] today” [1])",
    ])
      expect(text).toContain(kept);
    expect(text).toContain("a guess (https://example.com/G1?api_key=HIDDEN)");
    expect(text).not.toMatch(/ada@|hunter2|abc123|merger|T-2|not for them|10\.0\.0\.5|[^\P{Cc}\n]|\u202e/u);
  }
});

test("ids of every kind give way to words or notes, and the subject's own stay", async () => {
  const long = "Staff who work nights get too little daylight in winter, so we supply them first, as C1 says";
  const brief = await briefOf(
    await projectWith({
      [`${QUEUE}/HL-T-1__queue.md`]:
        "# HL — T-1: Supplements\n\n## Question\n\nDo we buy D3?\n\n## Constraints\n\n- Cheap\n",
      [`${QUEUE}/sources/S1__trial.md`]: writeSource({ title: "A trial" }, "Levels rose in group H1."),
      [`${QUEUE}/research/iter1/2_gather.md`]: `# Gather\n\n### G1: It works\n\n${"Long. ".repeat(120)}[S1: "rose in group H1"]\n`,
      [`${QUEUE}/research/iter1/3_extract.md`]:
        "# Extract\n\n## Configuration Space\n\n| Config | D1: Form | D2: Dose |\n|-|-|-|\n| C1 | Drops | Daily |\n",
      [`${QUEUE}/research/iter1/RES.md`]:
        `${RES.replace("Keep it.", "Buy D3 as option C1. See D1–D2, S1 and `G1`.")}
## Decisions

| # | Decision |
|-|-|
| D1 | Start small |
| D2 | ${long} |
| D3 | Review it |
`.replace("RES Status |\n|-|-|\n| H1 | Confirmed", "RES Status | Evidence |\n|-|-|-|\n| H1 | Confirmed | G1"),
    }),
  );
  expect(brief).toContain("Buy D3 as option 1. See *Start small*, note 1, source \\[1] and *It works*.");
  expect(brief).toContain("## The question\n\nDo we buy D3?\n\n**Constraints:** Cheap");
  expect(brief).toContain("| 1. Form: Drops; Dose: Daily |");
  expect(brief).toContain("- *It works*\n\n  > “rose in group H1” \\[1]");
  expect(brief).toContain(`## Notes\n\n1. ${long.replace("C1", "option 1")}`);
});

test("quoted words before a source's number are checked, and an id that stays is explained", async () => {
  const brief = await briefOf(
    await projectWith({
      [LOAD_TEST]: loadTest("Redis lost 14 jobs in the test."),
      [`${QUEUE}/sources/S3__notes.md`]: writeSource({ title: "Notes" }, "Words."),
      [`${QUEUE}/ANSWER.md`]: `# Answer

It says "Redis lost 14 jobs" [S1], and “nobody should ever use it” [S1].

We keep files in S3, according to S3. G9 agrees.
`,
    }),
  );
  expect(brief).toContain(
    "It says “Redis lost 14 jobs” \\[1], and “nobody should ever use it” \\[1] **⚠ not found in the source**.",
  );
  expect(brief).toContain("1 citation could not be confirmed");
  expect(brief).toContain("We keep files in S3, according to source \\[2]. G9 agrees.");
  expect(brief).toContain("naming nothing on record in this research: G9.");
});

test("an answer that nests deeply or has a very wide table keeps its words", async () => {
  const nested = `${"*a ".repeat(60)}core${" a*".repeat(60)}\n\n${"> ".repeat(30)}inner`;
  const wide = `|${"h|".repeat(70)}\n|${"-|".repeat(70)}\n|${"x|".repeat(69)}last|`;
  const project = await projectWith({ [`${QUEUE}/ANSWER.md`]: `# Answer\n\n${nested}\n\n${wide}\n` });
  for (const { text } of await pagesOf(project)) expect(text).toMatch(/core[^]*inner[^]*last/);
});

test("a task without research says so, and claims no review", async () => {
  const brief = await briefOf((await projectWithTask()).slug);
  expect(brief).toMatch(/## No answer yet[^]*Most reads repeat\n\n\*\*Not tested yet/);
  expect(brief).not.toMatch(/reviewed|References/);
});

test("who reviewed it follows the approvals of the very outputs that the task has", async () => {
  model.script = () => [RES];
  const [project, rex] = [await projectWithTask(), await addPerson("Rex", "reviewer")];
  const review = async () => (await briefOf(project.slug)).split("## Who reviewed it\n\n")[1];
  const approve = async (run, stage) => {
    const { attempt } = (await reach(run, "waiting")).stages.find(({ id }) => id === stage);
    await rex.call(decideGate, { run, stage, attempt, decision: "approve" });
    await reach(run, "done");
  };
  const run = await project.startSmall({ each: { look: { gate: "human" } } });
  await approve(run, "look");
  const unread =
    "Nobody reviewed the result: it passed automatically. 2 steps led to it: 1 approved by Rex and 1 passed automatically. Written by an AI model (compatible:small).\n";
  expect(await review()).toBe(unread);

  const fork = (await api.call(forkRun, { run, stage: "conclude" })).id;
  await reach(fork, "done");
  await api.call(adoptRun, { run: fork, iteration: 2 });
  expect(await review()).toBe(`The same holds for each round of research. ${unread}`);

  await approve(await project.startSmall({ each: { conclude: { gate: "human" } } }), "conclude");
  expect(await review()).toContain("round 3.** Rex approved the result. 2 steps led to it: all passed");
  await project.write({ [`${TASK_FOLDER}/research/iter3/RES.md`]: RES.replace("Keep", "Drop") });
  expect(await review()).toContain("Rex approved an earlier version of the result. It was then changed by");
});
