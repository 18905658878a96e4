import { expect, test } from "vitest";
import { findPreset } from "@/lib/swarms/presets";
import { measureOutputs } from "./measure-outputs";

test("a draft is judged by its last round, and not by its referee's report", () => {
  const files = { "write~1": "Early.", "referee~1": "No.", "write~2": "Late.", "referee~2": "Yes." };
  const instances = Object.entries(files).map(([id, file]) => ({ id, file, item: null, status: "done" }));
  const snapshot = { swarm: findPreset("draft"), material: { hypotheses: [] } };
  expect(measureOutputs(snapshot, instances).output).toBe("Late.");
});
