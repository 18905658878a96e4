import type { Swarm } from "./schema";
import { isRecord } from "./values";

export type FieldPath = (string | number)[];

/** Sets the field at `path`, or unsets it when there is no `value`. Plain data, so that an API can return it. */
export interface Edit {
  path: FieldPath;
  value?: unknown;
}

export const applyEdits = (swarm: Swarm, edits: Edit[]) =>
  edits.reduce<unknown>((current, { path, value }) => setIn(current, path, value), swarm) as Swarm;

function setIn(target: unknown, [step, ...rest]: FieldPath, value: unknown): unknown {
  if (step === undefined) return value;
  if (Array.isArray(target))
    return target.map((item, index) => (index === step ? setIn(item, rest, value) : item));
  const { [step]: before, ...others } = isRecord(target) ? target : {};
  const after = setIn(before, rest, value);
  const fields = after === undefined ? others : { ...others, [step]: after };
  // An emptied group, such as `limits: {}`, would be noise in the file.
  return Object.keys(fields).length ? fields : undefined;
}

export const getIn = (swarm: Swarm, path: FieldPath) =>
  path.reduce<unknown>((current, step) => (current as Record<string, unknown> | undefined)?.[step], swarm);
