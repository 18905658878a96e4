import fs from "node:fs";
import path from "node:path";
import { AppError } from "@/lib/core/errors";
import { nameOfSource } from "@/lib/tfw/evidence/citations";
import { verifyFiles } from "@/lib/tfw/evidence/folder-sources";
import { CITATION_RESULTS, hasFailed, RESULT_NAMES } from "@/lib/tfw/evidence/results";
import { locate } from "@/lib/tfw/locate";
import { print, printJson, tell } from "./output";
import { readProjectFolder } from "./read-project-folder";

type Verified = ReturnType<typeof verifyFiles>[number];

/** Each citation that needs a look, as `file:line:` for editors and CI to link, and then the counts. */
function printVerified(target: string, citations: Verified[]) {
  for (const citation of citations) {
    const { file, line, quote, result, page, nearest, omitted = [] } = citation;
    if (!hasFailed(result) && result !== "shortened") continue;
    print(
      `${path.join(target, file)}:${line}: ${RESULT_NAMES[result]}: [${nameOfSource(citation)}${quote ? `: "${quote}"` : ""}]`,
    );
    if (nearest) print(`  the source says${page === undefined ? "" : ` on page ${page}`}: "${nearest}"`);
    for (const words of omitted) print(`  left out: "${words}"`);
  }
  const counts = CITATION_RESULTS.flatMap((result) => {
    const { length } = citations.filter((citation) => citation.result === result);
    return length > 0 ? `${length} ${result}` : [];
  });
  print(counts.length > 0 ? `Citations: ${counts.join(", ")}.` : "No citations.");
}

export async function verify(target: string, options: { json?: boolean }): Promise<void> {
  if (!fs.statSync(target, { throwIfNoEntry: false })?.isDirectory())
    throw new AppError("not_found", `There is no folder ${target}. Name a project's folder or a task's.`);
  const { files, otherSources, place, skipped } = await readProjectFolder(target);
  if (!files.some((file) => locate(file.path).taskKey))
    throw new AppError(
      "invalid",
      `${target} holds no task, so nothing was checked. Name a project's folder or a task's.`,
    );
  for (const { path: file, reason } of skipped) tell(`${path.join(target, file)}: Not read: ${reason}.`);
  const citations = verifyFiles(files, otherSources).map((citation) => ({
    ...citation,
    file: citation.file.slice(place ? place.length + 1 : 0),
  }));
  if (options.json) printJson({ citations });
  else printVerified(target, citations);
  if (citations.some(({ result }) => hasFailed(result))) process.exitCode = 1;
}
