export const STRICT_KEY = "LAB_20250203-040506_MAP";
export const STRICT_FOLDER = `workspace/2025/${STRICT_KEY}`;
export const STRICT_HL = `${STRICT_FOLDER}/HL-${STRICT_KEY}.md`;
export const STRICT_STATUS = `${STRICT_FOLDER}/status.md`;

/** A project in the method's latest layout: a strict status.md, a journal, and an HL with frozen sections. */
export const STRICT_SAMPLE = {
  [STRICT_STATUS]: `---
id: ${STRICT_KEY}
title: "Offline maps"
goal: "couriers lose the map in tunnels"
value: "no late deliveries"
lifecycle: KNW
owner: mira
authority: HL-${STRICT_KEY}.md
activation: owner-only
created: 20250203-040506
updated: 20250203-040506
---
`,
  [`${STRICT_FOLDER}/journal/20250203-040506__created__0a0a.md`]: "---\nkind: created\n---\n",
  [STRICT_HL]: `# HL — ${STRICT_KEY}: Offline maps

> **Contract**: 🔒 FROZEN since 2025-02-04

## 2. Today 🟢 FREE

Tiles load on demand.

## 3. Target 🔒 FROZEN

The whole country is stored.

## 12. Amendment Log

No amendments.

---

*HL, February 2025*
`,
  [`${STRICT_FOLDER}/research/iter1/RES.md`]: `# RES

## HL Update Recommendations

| # | § | What to update | Source |
|---|---|---|---|
| R1 | §2 | Tiles take 4 GB, unlike what §3 assumes | G1 |
| R2 | 3.1 | Name the cities | G2 |

### Amendment proposals

| # | § | Type | Proposed change | Evidence | Cost | Alternatives considered |
|---|---|---|---|---|---|---|
| A1 | §3 | RESTRICT | Store cities only | Phones have 2 GB free | No rural maps | Coarser tiles |
`,
};
