const UNCLEAR_FOLDER = "tasks/UN-1__queue";
export const UNCLEAR_HL = `${UNCLEAR_FOLDER}/HL-UN-1__queue.md`;
export const UNCLEAR_RES = `${UNCLEAR_FOLDER}/research/iter1/RES.md`;
export const UNCLEAR_CHALLENGE = `${UNCLEAR_FOLDER}/research/iter1/4_challenge.md`;

/** A task in which H1 and C1 are sure, H2 is a guess, H3 is unknown, C2 is doubted and C3 and C4 are left out. */
export const UNCLEAR = {
  [UNCLEAR_HL]: `# HL — UN-1: A queue for thumbnails

## Hypotheses

| # | Hypothesis | Status |
|---|---|---|
| H1 | A queue keeps uploads fast | open |
| H2 | One worker is enough | open |
| H3 | Retries need no limit | open |
`,
  [`${UNCLEAR_FOLDER}/research/iter1/3_extract.md`]: `# Extract

## Configuration Space

| Config | D1: Queue | D2: Workers |
|---|---|---|
| C1 | Database | One |
| C2 | Database | Many |
| C3 | Broker | One |
| C4 | Broker | Many |
`,
  [UNCLEAR_CHALLENGE]: `# Challenge

## Surviving configurations

| Config | Notes |
|---|---|
| C1 | Withstood a restart |
| C2 | Only if rows can be locked |
`,
  [UNCLEAR_RES]: `# RES — UN-1

## Hypotheses

| # | Hypothesis | RES Status | Evidence |
|---|---|---|---|
| H1 | A queue keeps uploads fast | Confirmed | A load test |
| H2 | One worker is enough | **Confirmed**, I think | A day of logs |
| H3 | Retries need no limit | Ask again in spring | |

## HL Update Recommendations

| # | What to update | Source |
|---|---|---|
| 1 | Mark H2 as "confirmed" | G1 |
`,
};
