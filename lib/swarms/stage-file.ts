import { locate, ROUND } from "@/lib/tfw/locate";
import type { TaskMaterial } from "./compose/types";
import { writesResult, type ResolvedStage } from "./stages";

/** `map__rev2.md` for the second round's `map.md`. */
export const inRound = (path: string, round = 1) =>
  path.replace(/[^/]*$/, (name) =>
    round > 1 ? name.replace(ROUND, "").replace(/(?:\.[^.]*)?$/, `__rev${round}$&`) : name,
  );

/** Where a stage's file goes. A review's result is named after the spec that it reviews, as TFW does. */
export function stageFilePath(
  { folder, review }: TaskMaterial,
  stage: Pick<ResolvedStage, "writes">,
): string {
  const place = (name: string) => (folder ? `${folder}/${name}` : name);
  if (writesResult("review", stage)) {
    const reviewed = review?.spec ?? review?.result;
    const suffix = /(?:^|\/)(?:TS|RF)([_-][^/]+)\.md$/i.exec(reviewed?.path ?? "")?.[1] ?? "";
    const path = place(`REVIEW${suffix.replace(ROUND, "")}.md`);
    const lacksPhase = review?.phase && locate(path).phase !== review.phase;
    return review?.reportPath ?? (lacksPhase ? place(`REVIEW__${review.phase}.md`) : path);
  }
  if (!review) return place(stage.writes);
  const { iteration, phase } = locate(place(stage.writes));
  // Beside the task's own files, a review's 2_challenge.md would be read as the start of an iteration.
  const name = inRound(iteration ? `review/${stage.writes}` : stage.writes, review.round);
  // Phases that share the task's folder would overwrite each other's files.
  return place(review.phase && !phase ? name.replace(/[^/]*$/, (file) => `${review.phase}/${file}`) : name);
}
