import { AppError, isAppError } from "@/lib/core/errors";
import { isSame } from "../values";
import type { Bundle, SettingsEntry } from "./bundle";
import { layoutOf } from "./layout";
import { fingerprint, manifestFile, manifestOf, meaningHash, type Manifest } from "./manifest";
import { meansTheSame, plain } from "./meaning";
import { mergeSettings } from "./merge-settings";
import { recoverMeanings } from "./recover-meanings";

export interface Repository {
  read(path: string): string | null;
  /** The manifests of all installed bundles. */
  manifests: Manifest[];
}

export interface Change {
  path: string;
  action: "create" | "update" | "remove" | "unchanged" | "keep";
  before: string | null;
  /** For a kept file, what it would have become. */
  after: string | null;
  /** Why a file is kept as it is. */
  reason?: string;
}

interface Options {
  force?: boolean;
  /** The bundle was built from the swarm file inside it. That file is the author's, so it is never overwritten. */
  fromOwnSwarmFile?: boolean;
}

/** What installing a bundle would do to a repository. The manifest comes last, so a crash leaves the old one. */
export function planChanges(
  bundle: Bundle,
  repository: Repository,
  { force, fromOwnSwarmFile }: Options = {},
): Change[] {
  assertNoCollision(bundle, repository.manifests);
  const siblings = repository.manifests
    .filter(({ swarm }) => swarm === bundle.swarm)
    .map((sibling) => ({ ...sibling, meanings: recoverMeanings(sibling, repository.read) }));
  const earlier = siblings.find(({ platform }) => platform === bundle.platform);
  const left = fromOwnSwarmFile ? [layoutOf(bundle.swarm).swarmFile] : [];
  const files = bundle.files.filter(({ path }) => !left.includes(path));
  const manifest = manifestOf({ ...bundle, files });

  function planFile(path: string, after: string | null): Change {
    const change = changeOf(path, repository.read(path), after);
    const { before } = change;
    if (before === null || change.action === "unchanged") return change;
    const written = siblings.flatMap((sibling) => sibling.files[path] ?? []);
    if (written.includes(fingerprint(before))) return change;

    // A formatter's work stays for as long as the swarm gives the same file.
    if (after !== null && meansTheSame(path, before, after))
      return written.length && !written.includes(fingerprint(after))
        ? change
        : { ...change, action: "unchanged" };
    const meaning = meaningHash({ path, content: before });
    if (force || siblings.some(({ meanings }) => meanings[path] === meaning)) return change;
    const reason = written.length ? "someone edited it" : "swarmboard did not write it";
    return { ...change, action: "keep", reason };
  }

  const stale = Object.keys(earlier?.files ?? {}).filter(
    (path) =>
      !bundle.files.some((file) => file.path === path) &&
      couldBelongTo(bundle.swarm, path) &&
      !siblings.some((other) => other !== earlier && path in other.files),
  );
  const changes = [
    ...files.map(({ path, content }) => planFile(path, content)),
    ...stale.map((path) => planFile(path, null)),
    ...planSettings(bundle, earlier, repository),
  ].filter(({ before, after }) => before !== null || after !== null);

  // A kept file stays listed as it was last written, so that it is reported until someone settles it.
  const kept = [...left, ...changes.filter(({ action }) => action === "keep").map(({ path }) => path)];
  const listed = earlier ? withEarlierHashes(manifest, earlier, kept) : manifest;
  return [...changes, planManifest(listed, repository)];
}

/** The other platforms that this swarm is installed for, whose files were made from another state of it. */
export const platformsBehind = (bundle: Bundle, manifests: Manifest[]) => {
  const { files } = manifestOf(bundle);
  const { folder, swarmFile } = layoutOf(bundle.swarm);
  const shared = Object.entries(files).filter(
    ([path]) => path.startsWith(`${folder}/`) && path !== swarmFile,
  );
  return manifests
    .filter(({ swarm, platform }) => swarm === bundle.swarm && platform !== bundle.platform)
    .filter((other) => shared.some(([path, hash]) => (other.files[path] ?? hash) !== hash))
    .map(({ platform }) => platform);
};

function changeOf(path: string, before: string | null, after: string | null): Change {
  const same = before === null || after === null ? before === after : plain(before) === plain(after);
  const action = same ? "unchanged" : before === null ? "create" : after === null ? "remove" : "update";
  return { path, action, before, after };
}

function withEarlierHashes(manifest: Manifest, earlier: Manifest, paths: string[]): Manifest {
  const isEarlier = ([path]: [string, string]) => paths.includes(path) && path in earlier.files;
  const merge = (key: "files" | "meanings") =>
    Object.fromEntries([
      ...Object.entries(manifest[key]).filter((entry) => !isEarlier(entry)),
      ...Object.entries(earlier[key]).filter(isEarlier),
    ]);
  return { ...manifest, files: merge("files"), meanings: merge("meanings") };
}

/** Meanings follow from the files' hashes, so a manifest that lacks only those is no drift. */
function planManifest(manifest: Manifest, { read, manifests }: Repository): Change {
  const { path, content } = manifestFile(manifest);
  const change = changeOf(path, read(path), content);
  const isCurrent = manifests.some((installed) =>
    isSame({ ...installed, meanings: {} }, { ...manifest, meanings: {} }),
  );
  return isCurrent && change.before !== null ? { ...change, action: "unchanged" } : change;
}

function planSettings(bundle: Bundle, earlier: Manifest | undefined, { read }: Repository): Change[] {
  const old = earlier?.settings.filter(isHook) ?? [];
  return [...new Set([...bundle.settings, ...old].map(({ path }) => path))].map((path) => {
    const here = (entry: { path: string }) => entry.path === path;
    const before = read(path);
    try {
      return changeOf(path, before, mergeSettings(before, bundle.settings.filter(here), old.filter(here)));
    } catch (error) {
      if (!isAppError(error)) throw error;
      return {
        path,
        action: "keep",
        before,
        after: before,
        reason: `nothing can be merged in: ${error.message}`,
      };
    }
  });
}

/** A manifest is a file like any other, so what it lists is not removed on its word alone. */
const couldBelongTo = (swarm: string, path: string) =>
  path.startsWith(`${layoutOf(swarm).folder}/`) ||
  (/^\.\w+\/(agents|skills)\//.test(path) && path.split("/")[2]?.startsWith(`${swarm}-`));

const isHook = ({ path, at }: SettingsEntry) =>
  /^\.\w+\/(settings|hooks)\.json$/.test(path) && at[0] === "hooks";

/** Swarm `a` with stage `b-c` and swarm `a-b` with stage `c` would share an agent file. */
function assertNoCollision(bundle: Bundle, manifests: Manifest[]): void {
  for (const other of manifests.filter(({ swarm }) => swarm !== bundle.swarm)) {
    const shared = bundle.files.find(({ path }) => path in other.files);
    if (shared)
      throw new AppError(
        "conflict",
        `${shared.path} belongs to the swarm "${other.swarm}". Rename this swarm or that stage.`,
      );
  }
}
