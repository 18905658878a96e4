import type { Swarm } from "../schema";
import { compare } from "./compare";
import { draft } from "./draft";
import { investigate } from "./investigate";
import { research } from "./research";
import { review } from "./review";

export const PRESETS: readonly Swarm[] = [research, investigate, compare, draft, review];

export const findPreset = (name: string) => PRESETS.find((preset) => preset.name === name);
