export const MAX_FILE_BYTES = 8 * 1024 * 1024;
export const MAX_PATH_DEPTH = 32;
const MAX_PATH_BYTES = 1024;
const MAX_NAME_BYTES = 255;

/** An export writes this file from the board's own state, and an import applies it. It is never a document. */
export const ARCHIVED_TASKS_PATH = ".tfw/archived-tasks.yaml";

export const NOT_TEXT = "it is not Markdown, YAML or text";

const TEXT_FILE =
  /\.(md|markdown|mdx|mdc|ya?ml|txt|text)$|^(licen[cs]e|copying|notice|readme|version|changelog|authors)$/i;
const ENV_FILE = /^\.env|\.env($|\.(?!md$))|^env\.(ya?ml|txt)$/i;
// Windows drops trailing dots and spaces and knows .git as git~1.
const GIT_FOLDER = /^(\.git|git~1)[. ]*$/i;

const byteLength = (text: string) => new TextEncoder().encode(text).length;

/** Why a path could land outside its folder or could not be written at all; null if it is sound. */
export function pathFault(path: string): string | null {
  const names = path.split("/");
  if (/^[a-z]:/i.test(path) || names.some((name) => name === "" || name === "." || name === ".."))
    return "its path must stay inside the project";
  if (/[\p{Cc}\\]/u.test(path)) return "its path holds a backslash or a control character";
  if (names.length > MAX_PATH_DEPTH) return `it is nested deeper than ${MAX_PATH_DEPTH} folders`;
  if (byteLength(path) > MAX_PATH_BYTES || names.some((name) => byteLength(name) > MAX_NAME_BYTES))
    return "its path is too long";
  if (names.some((name) => GIT_FOLDER.test(name))) return "it belongs to git";
  return null;
}

export const isEnvFile = (path: string) => ENV_FILE.test(baseName(path));

export const isTextFile = (path: string) => TEXT_FILE.test(baseName(path));

/** Why a project does not keep this file; null if it does. */
export function fileFault(path: string, size = 0): string | null {
  const fault = pathFault(path);
  if (fault) return fault;
  if (isEnvFile(path)) return "env files may hold secrets";
  if (!isTextFile(path)) return NOT_TEXT;
  if (path === ARCHIVED_TASKS_PATH) return "an export keeps its list of archived tasks there";
  if (size > MAX_FILE_BYTES) return `it is over ${MAX_FILE_BYTES / 1024 ** 2} MB`;
  return null;
}

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const folderName = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** `a` and `a/b` for `a/b/c.md`. */
export const foldersAbove = (path: string) =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

export const pathsOf = (files: { path: string }[]) => files.map(({ path }) => path);
