import { toggled } from "@/components/ui/toggled";
import { Checkbox } from "@/components/ui/toggles";
import { TOOLS, type BuiltInTool, type Tool } from "@/lib/swarms/schema";
import { mcpServerOf } from "@/lib/swarms/stages";
import { useDesign } from "../design-context";
import { ChipsField } from "./chips-field";
import { CheckGroup } from "./fields";

const LABELS: Record<BuiltInTool, string> = {
  read: "Read files",
  search: "Search files",
  "web-search": "Search the web",
  "web-fetch": "Fetch pages",
  write: "Write files",
  shell: "Run commands",
  spawn: "Start agents",
};

export function ToolsField() {
  const { stage, index, set } = useDesign();
  const setTools = (tools: Tool[]) => set(["stages", index, "tools"], tools);
  const builtIn = TOOLS.filter((tool) => stage.tools.includes(tool));
  const servers = stage.tools.flatMap((tool) => mcpServerOf(tool) ?? []);
  return (
    <>
      <CheckGroup
        label="Tools"
        hint="A run on the board can only read and search. The last three are for exported agents."
      >
        {TOOLS.map((tool) => (
          <Checkbox
            key={tool}
            label={LABELS[tool]}
            checked={builtIn.includes(tool)}
            onChange={(checked) => setTools(toggled(stage.tools, tool, checked))}
          />
        ))}
      </CheckGroup>
      <ChipsField
        label="MCP servers"
        hint="It gets all the tools of each server."
        placeholder="A server's name"
        values={servers}
        faultOf={(name) => (/^[\w-]{1,64}$/.test(name) ? undefined : "must be letters, digits, - and _")}
        onChange={(names) => setTools([...builtIn, ...names.map((name): Tool => `mcp:${name}`)])}
      />
    </>
  );
}
