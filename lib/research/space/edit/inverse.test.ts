import fc from "fast-check";
import { expect, test } from "vitest";
import { renderTable } from "@/lib/tfw/markdown/table";
import { editSpace } from "@/lib/testing/spaces";

const DIMENSIONS = [
  { name: "Store", alternatives: ["Postgres", "Postgres with replicas", "Redis (managed)"] },
  { name: "Expiry", alternatives: ["Slow timer", "Fast timer", "On write"] },
  { name: "Scope", alternatives: ["Per user", "Shared"] },
];
/** Besides the names: a shortening, a remark, markup, a letter, words that fit two or none, and "any". */
const CELLS = [
  ["Postgres", "Postgres with replicas", "Redis", "**Postgres**", "Alt C"],
  ["Slow timer", "Fast timer — each second", "On write", "Timer", "Nightly"],
  ["Per user", "Shared", "any"],
];

const below = (count) => fc.nat(count - 1);
const pick = (dimension, seed, { dimensions }) => ({
  dimension,
  alternative: seed % dimensions[dimension].alternatives.length,
});

const stagesOf = ({ configurations, pairs, layout, lineEnd }) => {
  const rows = configurations.map(({ cells }, at) => [`C${at + 1}`, ...cells]);
  const judged = (fate) => rows.filter((_, at) => configurations[at].fate === fate).map(([id]) => id);
  const sides = [...new Set(pairs.map(String))].map((pair) => {
    const [first, a, b] = pair.split(",").map(Number);
    return [DIMENSIONS[first], DIMENSIONS[first + 1]].flatMap(({ name, alternatives }, side) => [
      name,
      alternatives[(side ? b : a) % alternatives.length],
    ]);
  });
  const unique = [...new Map(sides.map((side) => [`${side}`, [...side, "They clash"]])).values()];
  const section = (heading, header, body) =>
    body.length ? `## ${heading}\n\n${renderTable(header, body)}\n\n` : "";
  const gather = section(
    "Dimensions",
    ["Dimension", "Alt A", "Alt B", "Alt C"],
    DIMENSIONS.map(({ name, alternatives }, at) => [`D${at + 1}: ${name}`, ...alternatives, ""].slice(0, 4)),
  );
  const extract = section("Configuration Space", ["Config", ...DIMENSIONS.map(({ name }) => name)], rows);
  const outcomes =
    layout === "lists"
      ? `## Survivors\n\n${judged("stands")
          .map((id) => `- ${id}: cheap\n`)
          .join("")}\n## Eliminated\n\n${judged("falls")
          .map((id) => `- ${id}: too dear\n`)
          .join("")}`
      : section(
          "Surviving configurations",
          ["Config", "Notes"],
          judged("stands").map((id) => [id, "Cheap"]),
        ) +
        section(
          "Eliminated configurations",
          ["Config", "Reason"],
          judged("falls").map((id) => [id, `${id} is too dear`]),
        );
  const challenge = `# Challenge\n\n${section("Incompatible pairs", ["Dimension A", "Alternative", "Dimension B", "Alternative", "Why"], unique)}${outcomes}`;
  const stages = {
    lists: { gather, extract, challenge },
    tables: { gather, extract, challenge },
    unchallenged: { gather, extract },
    "one file": { RES: `# RES\n\n${gather}${extract}#${challenge}` },
  }[layout];
  return Object.fromEntries(
    Object.entries(stages).map(([name, text]) => [name, text.replaceAll("\n", lineEnd)]),
  );
};

const spaces = fc
  .record({
    configurations: fc.array(
      fc.record({
        cells: fc.tuple(...CELLS.map((cells) => fc.constantFrom(...cells))),
        fate: fc.constantFrom("stands", "falls", "unnamed"),
      }),
      { minLength: 3, maxLength: 7 },
    ),
    pairs: fc.array(fc.tuple(below(2), below(3), below(3)), { maxLength: 4 }),
    layout: fc.constantFrom("tables", "lists", "unchallenged", "one file"),
    lineEnd: fc.constantFrom("\n", "\r\n"),
  })
  .map(stagesOf);

const listing = ({ dimensions }, dimension, change, name = dimensions[dimension].name) => ({
  type: "editDimension",
  dimension,
  name,
  alternatives: change(dimensions[dimension].alternatives.map((name, was) => ({ name, was }))),
});
const picksOf = ({ dimension, alternative }) => ({ dimension, alternative });

/** Each gives an edit that suits the space, if there is one, and its inverse for the space that the edit leaves. */
const EDITS = {
  "adding a pair": (space, x, y, z) => {
    const [a, b] = [pick(x % 2, y, space), pick((x % 2) + 1, z, space)];
    const sides = (pair) => JSON.stringify([pair.a, pair.b].map(picksOf));
    if (space.pairs.some((pair) => sides(pair) === sides({ a, b }))) return undefined;
    return [
      { type: "addPair", a, b, reason: "Not | both" },
      ({ pairs }) => ({
        type: "removePair",
        pair: pairs.findIndex((pair) => sides(pair) === sides({ a, b })),
      }),
    ];
  },
  "removing a pair": ({ pairs }, x) => {
    const pair = pairs[x % pairs.length];
    if (!pair || pair.a.alternative === null || pair.b.alternative === null) return undefined;
    return [
      { type: "removePair", pair: x % pairs.length },
      () => ({ type: "addPair", a: picksOf(pair.a), b: picksOf(pair.b), reason: pair.reason }),
    ];
  },
  "adding an alternative": (space, x, y) => {
    const name = ["Nightly", "Redis cluster", "Disk"][y % 3];
    if (space.dimensions.some(({ alternatives }) => alternatives.includes(name))) return undefined;
    if (JSON.stringify(space).includes(`${name} (removed`)) return undefined;
    return [
      listing(space, x % 3, (all) => [...all, { name, was: null }]),
      (after) => listing(after, x % 3, (all) => all.slice(0, -1)),
    ];
  },
  "removing an alternative": (space, x, y) => {
    const { dimension, alternative } = pick(x % 3, y, space);
    const { alternatives } = space.dimensions[dimension];
    if (alternatives.length < 2) return undefined;
    const back = { name: alternatives[alternative], was: null };
    return [
      listing(space, dimension, (all) => all.toSpliced(alternative, 1)),
      (after) => listing(after, dimension, (all) => all.toSpliced(alternative, 0, back)),
    ];
  },
  renaming: (space, x, y, z) => {
    const { dimension, alternative } = pick(x % 3, y, space);
    const { name, alternatives } = space.dimensions[dimension];
    const to = (name) => (all) => all.with(alternative, { name, was: alternative });
    if (JSON.stringify(space).includes(`Other ${z}`)) return undefined;
    return [
      listing(space, dimension, to(`Other ${z}`), `Facet ${z}`),
      (after) => listing(after, dimension, to(alternatives[alternative]), name),
    ];
  },
  reordering: (space, x) => {
    const reverse = (from) => listing(from, x % 3, (all) => all.toReversed());
    return [reverse(space), reverse];
  },
  "adding a dimension": ({ dimensions }) => [
    {
      type: "addDimension",
      name: `Size ${dimensions.length}`,
      alternatives: ["Tiny", "Small", "Large", "Huge"],
    },
    () => ({ type: "removeDimension", dimension: dimensions.length }),
  ],
  "judging by hand": ({ configurations }, x) => {
    const { id, outcome, reason, cells } = configurations[x % configurations.length];
    if (outcome === "open" || cells.some(({ removed }) => removed)) return undefined;
    const judge = (outcome, reason) => ({ type: "setOutcome", configuration: id, outcome, reason });
    return outcome === "survived"
      ? [judge("eliminated", "Too risky"), () => judge("survived", "")]
      : [judge("survived", ""), () => judge("eliminated", reason ?? "")];
  },
};
/** These leave the very bytes. The others write a name out in full, or put a row last. */
const EXACT = ["adding a pair", "adding a dimension", "judging by hand"];

function meaningOf({ dimensions, configurations, pairs, consistent }) {
  const choice = ({ dimension, alternative, any, removed }) =>
    `${dimension} ${alternative} ${any} ${removed}`;
  return {
    dimensions: dimensions.map(({ name, alternatives }) => [name, alternatives]),
    configurations: configurations.map(({ id, outcome, cells }) => [id, outcome, cells.map(choice)]),
    pairs: pairs.map(({ a, b, reason }) => `${choice(a)}, ${choice(b)}: ${reason}`).sort(),
    consistent,
  };
}
const reasonsOf = ({ configurations }) => configurations.map(({ reason, notes }) => [reason, notes]);

const seeds = fc.tuple(below(30), below(30), below(30));
const history = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), seeds), { maxLength: 3 });

test.each(Object.keys(EDITS))("%s and its inverse change nothing, saved together or apart", (kind) => {
  const property = fc.property(spaces, history, seeds, (written, earlier, seed) => {
    let before = editSpace(written);
    for (const [other, its] of earlier)
      before = editSpace(before.saved, EDITS[other](before.space, ...its)?.slice(0, 1));
    const [edit, invert] = EDITS[kind](before.space, ...seed) ?? [];
    fc.pre(!!edit);
    const between = editSpace(before.saved, [edit]);
    const inverse = invert(between.space);
    for (const after of [editSpace(before.saved, [edit, inverse]), editSpace(between.saved, [inverse])]) {
      expect(meaningOf(after.space)).toEqual(meaningOf(before.space));
      if (EXACT.includes(kind)) expect(after.saved).toEqual(before.saved);
      // Of several edits that rule a configuration out, the first in the table gives the reason.
      else if (!earlier.length) expect(reasonsOf(after.space)).toEqual(reasonsOf(before.space));
    }
  });
  fc.assert(property, { seed: 42, numRuns: 30, endOnFailure: true });
});
