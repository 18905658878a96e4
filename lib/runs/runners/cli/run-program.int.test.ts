import { expect, onTestFinished, test, vi } from "vitest";
import { db } from "@/lib/core/db/client";
import { restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { folderWith } from "@/lib/testing/folders";
import { projectWithTask, reach } from "@/lib/testing/runs";
import { AppError } from "@/lib/core/errors";
import { TASK_FOLDER } from "@/lib/testing/small-swarm";
import { setAgentGrant } from "./contracts";
import { PROGRAMS } from "./programs";

useDatabase();
useWorker();

test.each(PROGRAMS)(
  "$title gets passages in place of our tools, and no search if limited to sites",
  async (program) => {
    // The stage ends where the program's arguments are made, so the binary only has to exist.
    vi.stubEnv(`SWARMBOARD_${program.command.toUpperCase()}_BIN`, process.execPath);
    const argsFor = vi.spyOn(program, "argsFor").mockRejectedValue(new AppError("invalid", "Stopped."));
    onTestFinished(() => void vi.unstubAllEnvs());
    const project = await projectWithTask({
      [`${TASK_FOLDER}/sources/S1__note.md`]: "---\ntitle: Note\n---\n\nMost reads repeat, we saw.",
    });
    await restClient().call(setAgentGrant, {
      project: project.slug,
      programs: [program.id],
      folder: folderWith(),
    });
    const swarm = { each: { look: { tools: ["read", "web-search", "web-fetch"] } } };
    for (const within of [undefined, { sites: ["a.test"] }])
      await reach(
        await project.startSmall(swarm, { onlyStage: "look", model: `${program.id}:default`, within }),
        "failed",
      );
    expect(argsFor.mock.calls.map(([{ tools }]) => tools)).toEqual([["read", "web-search"], ["read"]]);
    const { prompt } = await db().attempt.findFirstOrThrow({ orderBy: { id: "desc" } });
    expect(JSON.stringify(prompt)).toMatch(/Best passages.*we saw/);
    expect(JSON.stringify(prompt)).not.toMatch(/search_sources|fetch_page/);
  },
);
