import type { Platform } from "@/lib/swarms/schema";
import { antigravity } from "./antigravity";
import { claudeCode } from "./claude-code";
import { codex } from "./codex";
import { copilot } from "./copilot";
import { cursor } from "./cursor";
import { geminiCli } from "./gemini-cli";
import { generic } from "./generic";
import { opencode } from "./opencode";
import type { Target } from "./target";

export const TARGETS: Record<Platform, Target> = {
  "claude-code": claudeCode,
  codex,
  antigravity,
  "gemini-cli": geminiCli,
  cursor,
  opencode,
  copilot,
  generic,
};
