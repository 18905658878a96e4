import { expect, test } from "vitest";
import { itemMeant } from "./find-instance";

const items = [
  ["1", "A"],
  ["2", "A*"],
  ["H3", "H3: Caches help"],
  ["H3'", "H3': Small caches help"],
  ["H1.1", "H1.1: Reads repeat"],
].map(([itemKey, itemText], index) => ({ id: `probe.${index + 1}`, itemKey, itemText }));

test.each([
  ["A*", "probe.2"],
  ["**a**", "probe.1"],
  ["**H3':** in other words", "probe.4"],
  ["**H3: in other words**", "probe.3"],
  ["H11: Writes are rare", undefined],
])("a misnumbered report of %s goes to %s", (item, id) => {
  expect(itemMeant(items, { stage: "probe.9", item })).toBe(id);
});
