import { isDeepStrictEqual } from "node:util";
import { AppError, messageOf } from "@/lib/core/errors";
import { isRecord } from "../values";
import type { SettingsEntry } from "./bundle";
import { plain } from "./meaning";

type Json = Record<string, unknown>;

/**
 * A settings file with the `wanted` entries in it and those of an earlier export out of it. Everything else
 * stays, and so do the file's indentation and line ends. Null when nothing is left.
 */
export function mergeSettings(text: string | null, wanted: SettingsEntry[], earlier: SettingsEntry[]) {
  const before = parse(text);
  let settings = before;
  for (const entry of earlier.filter((old) => !wanted.some((kept) => isDeepStrictEqual(old, kept))))
    settings = editList(settings, entry.at, (list) =>
      list.filter((item) => !isDeepStrictEqual(item, entry.item)),
    );
  for (const entry of wanted)
    settings = editList(settings, entry.at, (list) =>
      list.some((item) => isDeepStrictEqual(item, entry.item)) ? list : [...list, entry.item],
    );

  if (isDeepStrictEqual(settings, before)) return text;
  if (!Object.keys(settings).length) return null;
  const json = `${JSON.stringify(settings, null, /^[ \t]+(?=")/m.exec(text ?? "")?.[0] ?? 2)}\n`;
  return text?.includes("\r\n") ? json.replaceAll("\n", "\r\n") : json;
}

function parse(text: string | null): Json {
  let value: unknown;
  try {
    value = JSON.parse(plain(text ?? "").trim() || "{}");
  } catch (error) {
    throw new AppError("invalid", `it is not plain JSON (${messageOf(error)})`);
  }
  if (!isRecord(value)) throw new AppError("invalid", "it is not a JSON object");
  return value;
}

/** Creates the keys on the way to the list, and drops those that the edit leaves empty. */
function editList(parent: Json, [key = "", ...rest]: string[], edit: (list: unknown[]) => unknown[]): Json {
  const child = parent[key] ?? (rest.length ? {} : []);
  let edited: Json | unknown[];
  if (rest.length && isRecord(child)) edited = editList(child, rest, edit);
  else if (!rest.length && Array.isArray(child)) edited = edit(child);
  else throw new AppError("invalid", `its "${key}" is not ${rest.length ? "an object" : "a list"}`);
  const { [key]: _emptied, ...others } = parent;
  return Object.keys(edited).length ? { ...parent, [key]: edited } : others;
}
