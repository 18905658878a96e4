import { messageOf } from "@/lib/core/errors";
import type { Allowance } from "@/lib/runs/tools/allowance";
import { secretRefusal } from "@/lib/runs/tools/files/secret-files";
import { isSecretFile } from "../secrets-on-disk";

/** Registers a hook over standard input: Claude Code then asks before it opens a file or searches the web. */
export const ASK_BEFORE_READING = {
  type: "control_request",
  request_id: "limits",
  request: {
    subtype: "initialize",
    hooks: { PreToolUse: [{ matcher: "Read|WebSearch", hookCallbackIds: ["limits"] }] },
  },
};

export interface Question {
  type: "control_request";
  request_id: string;
  request: { input?: { tool_name: string; tool_input: { file_path?: string } } };
}

export const answer = async ({ request_id, request }: Question, folder: string, allowance: Allowance) => ({
  type: "control_response",
  response: { subtype: "success", request_id, response: await decide(request, folder, allowance) },
});

/** Within the limits, and for a file without secrets, it says nothing, which leaves the call to the rules that confine Claude Code. */
async function decide({ input }: Question["request"], folder: string, allowance: Allowance) {
  try {
    if (input?.tool_name === "Read") {
      const file = input.tool_input.file_path ?? "";
      if (await isSecretFile(folder, file)) throw secretRefusal(file);
      allowance.takeFile(file);
    }
    if (input?.tool_name === "WebSearch") allowance.takeSearch();
    return {};
  } catch (error) {
    const refusal = { permissionDecision: "deny", permissionDecisionReason: messageOf(error) };
    return { hookSpecificOutput: { hookEventName: "PreToolUse", ...refusal } };
  }
}
