import ignore, { type Ignore } from "ignore";
import { pathFault } from "@/lib/projects/documents/path-rules";

/** The .gitignore files of a tree. Folders are written with a trailing slash, and the root as "". */
export class IgnoreRules {
  private readonly byFolder = new Map<string, Ignore>();

  add(folder: string, text: string): void {
    const rules = this.byFolder.get(folder.normalize()) ?? ignore({ ignorecase: false });
    this.byFolder.set(folder.normalize(), rules.add(text.normalize()));
  }

  /** As in git, nothing inside an ignored folder can be taken back in, and the nearest rule wins. */
  ignores(path: string): boolean {
    if (!this.byFolder.size || pathFault(path.replace(/\/$/, ""))) return false;
    const folders = [""];
    for (const step of path.normalize().match(/[^/]+\/?/g) ?? []) {
      const current = folders.at(-1) + step;
      const nearest = folders
        .map((folder) => this.byFolder.get(folder)?.test(current.slice(folder.length)))
        .findLast((result) => result?.ignored || result?.unignored);
      if (nearest?.ignored) return true;
      folders.push(current);
    }
    return false;
  }
}
