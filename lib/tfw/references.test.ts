import { expect, it } from "vitest";
import { idsIn } from "./references";

it.each([
  ["We ship in Q2, and no later", []],
  ["Nothing moves before Q4; ask Finance", []],
  ["Done by Q1 or Q2", []],
  ["Q3 revenue fell, and so did Q4 2027 and H1 2028", []],
  ["Запуск в Q3", []],
  ["Q1", ["Q1"]],
  ["See Q2 and G4 (Q3)", ["Q2", "G4", "Q3"]],
  ["Q1 is still open, as in Q12", ["Q1", "Q12"]],
  ["It answers Q4, in H1", ["Q4", "H1"]],
])("tells a question from a quarter in %j", (text, ids) => {
  expect(idsIn(text)).toEqual(ids);
});
