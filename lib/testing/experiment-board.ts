import { beforeEach } from "vitest";
import { useDatabase, useWorker } from "./database";
import { experimentScript } from "./experiments";
import { projectWithTask, useModelServer } from "./runs";
import { startTestExperiment, type Plan } from "./start-experiment";

/** A database, a worker and the models of `experimentScript`. `board` is a new project in each test. */
export function useExperimentBoard() {
  useDatabase();
  const model = useModelServer();
  useWorker();
  const board = {} as Awaited<ReturnType<typeof projectWithTask>>;
  beforeEach(async () => {
    Object.assign(board, await projectWithTask());
    model.script = experimentScript;
  });
  return { model, board, start: (plan?: Plan) => startTestExperiment(board.slug, plan) };
}
