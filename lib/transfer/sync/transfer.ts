import fs from "node:fs";
import { toBase64 } from "@/lib/projects/documents/base64";
import { hashOf } from "@/lib/projects/documents/hash";
import { uniformLineEnd, withLineEnds, type LineEnd } from "@/lib/projects/documents/line-end-variants";
import { messageOf } from "@/lib/core/errors";
import { decodeText } from "@/lib/tfw/encoding";
import { locate } from "@/lib/tfw/locate";
import { pushFiles } from "../contracts";
import { readIfThere, writeWhole } from "../disk/checkout";
import { gitLineEnds } from "../disk/git-line-ends";
import { fetchFiles } from "../fetch-files";
import { inBatches } from "../in-batches";
import type { Step } from "./plan-sync";
import { agreedVersion, boardHistory, locationOf, settle, type Change, type Round } from "./round";
import { keepCopy } from "./state";

/** Returns a function that gives the line end which git converts a file to in this checkout, or null. */
async function lineEndsOf({ root, spellOnDisk }: Round, steps: Step[]) {
  const ends = await gitLineEnds(
    root,
    steps.map(({ path }) => spellOnDisk(path)),
  );
  return (path: string) => ends.get(spellOnDisk(path)) ?? null;
}

/** Sends the files as git would store them. */
export async function push(round: Round, steps: Step[]): Promise<void> {
  const { local } = round;
  const converted = await lineEndsOf(round, steps);
  const read = (path: string) => {
    const content = readIfThere(locationOf(round, path));
    return content && withLineEnds(content, converted(path) && "\n");
  };
  for (const batch of inBatches(steps.map((step) => ({ ...step, size: local.get(step.path)?.size ?? 0 })))) {
    const sent = batch.map((step) => ({ ...step, content: read(step.path) }));
    const { refused } = await round.client.call(pushFiles, {
      project: round.project.slug,
      files: sent.map(({ path, board, content }) => ({
        path,
        baseHash: board,
        content: content && toBase64(content),
      })),
    });
    for (const { path, content } of sent) {
      const detail = refused.find((file) => file.path === path)?.reason;
      if (!detail) settle(round, path, content && hashOf(content));
      round.changes.push({
        path,
        outcome: detail ? "not synced" : content ? "pushed" : "deleted on the board",
        detail,
      });
    }
  }
}

export async function pull(round: Round, steps: Step[]): Promise<void> {
  const byPath = new Map(steps.map((step) => [step.path, step]));
  const wanted = steps.flatMap(({ path }) => round.board.files.get(path) ?? []);
  const converted = await lineEndsOf(round, steps);
  const receive = (step: Step, content: Buffer | null) => {
    try {
      round.changes.push({ path: step.path, ...apply(round, step, content, converted(step.path)) });
    } catch (error) {
      round.changes.push({ path: step.path, outcome: "not synced", detail: messageOf(error) });
    }
  };
  for await (const { path, content } of fetchFiles(round.client, round.project.slug, wanted)) {
    const step = byPath.get(path);
    if (step) receive(step, content);
  }
  for (const step of steps) if (!step.board) receive(step, null);
}

function conflictOf(round: Round, { path, local, board }: Step) {
  const [agreed, history] = [agreedVersion(round, path), boardHistory(round, path)];
  const movedTo = round.board.movedTo.get(path);
  if (movedTo) return `moved to ${movedTo} on the board, changed here`;
  if (agreed && !history.includes(agreed))
    return "the board has lost what was last synced, as after a restore, and may have changed since";
  if (local && board === agreed && history.includes(local))
    return "an earlier version, which would undo later work";
  if (!board) return "deleted on the board, changed here";
  if (!local) return "deleted here, changed on the board";
  return round.bases.has(path) ? "changed on both sides" : "differs from the board's, and was never synced";
}

function apply(
  round: Round,
  step: Step,
  content: Buffer | null,
  gitLineEnd: LineEnd | null,
): Omit<Change, "path"> {
  const { path, action, local, board } = step;
  const copy = (side: Buffer) => keepCopy(round.folder, path, hashOf(side), side);
  if (action === "conflict") {
    const what = conflictOf(round, step);
    return {
      outcome: "conflict",
      detail: content ? `${what}; the board's version is at ${copy(content)}` : what,
    };
  }
  const location = locationOf(round, path);
  const existing = readIfThere(location);
  if ((existing && hashOf(existing)) !== (round.local.get(path)?.hashes[0] ?? null))
    throw new Error("it changed during the sync");
  if ((content && hashOf(content)) !== board) throw new Error("it changed on the board during the sync");
  if (!mayWrite(path, existing, content))
    throw new Error(
      "it changed on the board, but sync writes only tasks, swarms and the rows of the Task Board",
    );

  const isInHistory = boardHistory(round, path).includes(local);
  const detail = existing && !isInHistory ? `your version is at ${copy(existing)}` : undefined;
  // A file keeps its line ends here. One that mixes them on the board has to stay so, to be recognised again.
  const lineEnd =
    content && uniformLineEnd(content) && (gitLineEnd ?? (existing && uniformLineEnd(existing)));
  if (content) writeWhole(location, withLineEnds(content, lineEnd));
  else fs.rmSync(location, { force: true });
  settle(round, path, board);
  return { outcome: content ? "pulled" : "deleted here", detail };
}

const prose = (content: Uint8Array) =>
  decodeText(content)
    .text.split(/\r?\n/)
    .filter((line) => line.trim() && !line.includes("|"))
    .join("\n");

/** A person's profile as the board adds it, which the journal's events need. It has no key that grants anything. */
const PLAIN_PROFILE = /^---\nhandle: .+\nname: .+\ntype: human\nsince: .+\n---\n$/;

/** Sync writes task folders, swarm files, people's new profiles and the rows of the Task Board. The rest of a checkout is its own. */
function mayWrite(path: string, local: Uint8Array | null, board: Uint8Array | null): boolean {
  const { taskFolder, kind } = locate(path);
  if (taskFolder || /^\.tfw\/swarms\/[^/]+$/.test(path)) return true;
  if (/^team\/[^/]+\.md$/.test(path)) return !local && !!board && PLAIN_PROFILE.test(decodeText(board).text);
  if (kind !== "board" || !board) return false;
  return local ? prose(local) === prose(board) : /^#+ .*task board/im.test(prose(board));
}
