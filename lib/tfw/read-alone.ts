import { assembleTask } from "./assemble-task";
import { fileNameFor, identify } from "./identify";
import { readDocument } from "./read-document";
import { toReport, type Report } from "./report";

/** The report on one document that stands alone: a pasted one, or a file named on the command line. */
export function readAlone(path: string, text: string): Report {
  const identity = identify(text, path);
  const facts = readDocument(path, text, identity.kind);
  if (facts.board)
    return toReport(
      facts.board.map((boardRow) =>
        assembleTask({ key: boardRow.key, folder: null, documents: [], boardRow }),
      ),
      facts.warnings,
    );
  const message =
    "This does not read as a framing (HL), a result (RES) or a stage file, so nothing was taken from it.";
  if (identity.kind === "other" || identity.kind === "board")
    return toReport([], [{ file: path, line: 1, message }]);
  if (identity.kind === "config") return toReport([], facts.warnings);
  const key = identity.taskKey ?? "UNKNOWN";
  const placed = `tasks/T-1/${fileNameFor(identity, "T-1")}`;
  const task = assembleTask({ key, folder: null, documents: [{ path: placed, facts }] });
  // The file was given a made-up path only to be assembled; the report names it as it came.
  const renamed = JSON.stringify(task, (name, value: unknown) =>
    value === placed ? path : name === "folder" && value ? "." : value,
  );
  return toReport([JSON.parse(renamed) as typeof task]);
}
