import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { readStatus } from "./status";

const PLAIN = {
  confirmed: [
    "✅",
    "🟢 (G2)",
    ":white_check_mark:",
    "CONFIRMED",
    "True",
    "Confirmed (high confidence)",
    "Supported by the logs",
    "Confirmed, see G2",
    "Confirmed in iteration 1",
    "✅ Confirmed — the median fell from 120 ms to 40 ms",
    'Confirmed [S2: "it is not slower"]',
    "Hypothesis confirmed",
    "open → confirmed",
    "testing -> confirmed",
    "Подтверждена",
    "✅ подтвердилась",
  ],
  refuted: [
    "❌",
    "🔴 Rejected",
    "✅ Refuted",
    "False",
    "Falsified",
    "Refuted (no effect)",
    "Refuted — the opposite is true",
    "Опровергнута",
    "Не подтвердилась",
  ],
  partial: [
    "🟡",
    "✅ PARTIAL",
    "Partially confirmed",
    "Partly refuted",
    "Confirmed in part",
    "Partial — holds for reads, but refuted for writes",
    "Partial — true of small files only",
    "Частично подтверждена",
    "Подтверждена частично",
  ],
  refined: ["🔄", "✅ REFINED", "Reframed", "Refined — holds only for reads", "Уточнена"],
  inconclusive: ["⚪ inconclusive", "Inconclusive — neither confirmed nor refuted"],
  superseded: ["⚫ superseded by H4", "Replaced by D1", "Заменена на H4"],
  deferred: [
    "⏸️",
    "Deferred to iteration 3",
    "Deferred — not tested this time",
    "Deferred — no data",
    "Postponed",
    "Отложена",
  ],
  dropped: ["⚫ Not needed", "Withdrawn", "Снята"],
  open: ["open", "needs-research", "Needs validation", "open — new", "Открыта", "не проверена"],
  testing: ["🟡 testing", "In progress", "проверяется"],
};

const GUESSED = {
  confirmed: [
    "Подтверждена — замеры дают 40 мс",
    "Confirmed: all three vendors document it.",
    "Validated (3 of 3)",
    "Yes",
    "Accepted",
    "✅ Confirmed but NOT recommended",
    "confirmed + extended",
    "Confirmed — the rival was refuted",
    "Refuted → now confirmed",
    "Confirmed (was refuted)",
    "✅ works on all three",
    "Load testing confirms it",
  ],
  refuted: [
    "Refuted — only 3% of reads repeat",
    "Refuted — no gain was measured",
    "Refuted: the cache does not help",
    "No",
    "Not confirmed",
    "does not hold",
    "Likely wrong",
    "confirmed → refuted",
    "Proven wrong",
    "Неверна",
  ],
  partial: [
    "Confirmed — though only on Linux",
    "Confirmed with caveats",
    "Mostly true",
    "Not fully confirmed",
    "✅/❌",
    "Confirmed for reads; refuted for writes",
    "Small shops supported; the wider claim is unproven",
    "Strict version contradicted; the rest stays open",
    "⚠️ speed confirmed; one hang seen",
    "подтверждена с оговорками",
  ],
  inconclusive: [
    "Inconclusive, the sample is small",
    "Not confirmed: not enough data",
    "Neither confirmed nor refuted",
    "Not confirmed, not refuted",
  ],
  superseded: ["Not rechecked; stays superseded"],
  deferred: ["Parked", "Kept for later"],
  dropped: ["N/A", "не актуальна"],
  open: [
    "Not yet confirmed",
    "Cannot be confirmed",
    "Cleared for testing",
    "The cost claim is unresolved",
    "Не доказана",
  ],
  unknown: ["banana", "Not refuted", "не опровергнута", "see below", "⚫", "42"],
};

/** Each opens like a plain verdict and is none. */
const TAKEN_BACK = [
  "Confirmed?",
  "Confirmed [ ]",
  "Confirmed (the latency part)",
  "Confirmed — holds up to 10k rows",
  "Confirmed — two of three vendors",
  "Confirmed — the effect is smaller than predicted",
  "Confirmed — the direction is right, the size is overstated",
  "Confirmed: the read path. The write path regressed.",
  "Refuted (the cost claim); the speed claim stands",
  "Rejected — irrelevant to the decision",
  "Отклонена — вне рамок задачи",
  "Подтверждена — верно для малых команд",
  "Confirmed*",
  "Confirmed — small tenants",
  "Confirmed: it does the reverse",
  "Confirmed — most of the time",
  "Open — answered by G3",
  "Inconclusive; a second run confirmed it",
  "Partial — the rerun refuted it",
  "~confirmed",
  "❌ Confirmed",
  "Confirmed ⚠️",
  "✅ not really",
  "✅ ❌",
  "🟡 ❌",
  "✅ 🚧",
  "Confirmed 🙃",
  "Confirmed wrong",
  "Confirmed-ish",
  "confirmed / refuted / partial",
  "Confirmed (reads)",
  "Confirmed (staging cluster)",
  "Confirmed (2 of 5 runs)",
  "Confirmed — for small files",
  "Confirmed — provided that the disk is warm",
  "Confirmed. A later run showed otherwise.",
  "Confirmed — the result was retracted",
  "Confirmed — reads are fast; writes crawl",
  "Confirmed: the effect is not real",
  "Confirmed in v2",
  `Confirmed — ${"the logs agree and ".repeat(40)}so on, except on Windows`,
  "Supported by nobody",
  "Supported browsers have it",
  "True to the vendor's word",
  "False alarm",
  "Refuted as stated",
  "Refuted — not for writes",
  "Refuted — too few samples",
  "Refuted (reversed)",
  "Refuted → replaced by H4",
  "Rejected for lack of time",
  "Partial index is ignored",
  "Partial — now refuted",
  "Partial — but actually refuted",
  "Partial — looked so, but refuted",
  "Partial — only on paper; it is refuted",
  "Partial — holds for reads but is refuted",
  "Partial — 40% at best, refuted in the end",
  "Partial — holds for reads, but refuted on a second look",
  "Refined — holds for reads, but really false",
  "Частично — казалось так, но опровергнута",
  "Partial → confirmed",
  "Inconclusive — later confirmed by G4",
  "Open to doubt",
  "Open — refuted by G2",
  "Testing showed a gain",
  "Dropped by 40%",
  "Deferred loading halves the time",
  "Подтверждена, но не для записи",
  "Подтверждена — только на стенде",
  "Не подтвердилась — данных мало",
];

const misread = (wordings, sure) =>
  Object.entries(wordings).flatMap(([status, labels]) =>
    labels.flatMap((label) => {
      const read = readStatus(label);
      return read.status === status && read.sure === sure ? [] : `${label}: ${JSON.stringify(read)}`;
    }),
  );

describe("a verdict's wording", () => {
  it("is sure if it is plain", () => expect(misread(PLAIN, true)).toEqual([]));

  it("is otherwise a guess", () => expect(misread(GUESSED, false)).toEqual([]));

  it("is not sure if the rest may take its first word back", () =>
    expect(TAKEN_BACK.filter((label) => readStatus(label).sure)).toEqual([]));
});

it("reads a hard wording as a person does, or as a guess", () => {
  const [, ...groups] = fs.readFileSync(new URL("wordings.txt", import.meta.url), "utf8").split(/^# /m);
  const wrong = groups.flatMap((group) => {
    const [meaning, ...labels] = group.trim().split("\n");
    return labels.filter((label) => readStatus(label).sure && readStatus(label).status !== meaning);
  });
  expect(wrong).toEqual([]);
});
