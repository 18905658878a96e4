import { CircleCheck } from "lucide-react";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { CAPABILITIES } from "@/lib/swarms/platforms";
import { stageTitle } from "@/lib/swarms/stages";
import { ProblemList } from "../../problem-list";
import { LIMITS } from "../../words";
import { useDesign, type Fault } from "../design-context";
import { ITEM_LIMIT_LABEL } from "../forms/flow-fields";
import { PlatformSelect } from "./platform-select";

const FIELD_NAMES: Record<string, string> = {
  "mindset.name": "role",
  "mindset.text": "directive",
  "mindset.test": "Test",
  writes: "file",
  sections: "required sections",
  "each.section": "the section with its list",
  "repeat.while": "the outcome that sends work back",
  "if.outcome": "the outcome in its condition",
  context: "context files",
  when: "“When to use it”",
  "limits.items": `“${ITEM_LIMIT_LABEL}”`,
  "limits.tokens": "the limit of tokens",
  "limits.cost": "the limit of cost",
  ...Object.fromEntries(LIMITS.map(({ name, label }) => [`limits.${name}`, `“${label}”`])),
};

export function ProblemsPanel() {
  const { problems, faults, platform, fix, select } = useDesign();
  return (
    <>
      <PlatformSelect />
      {faults.length > 0 && (
        <Callout tone="danger" title="To put right before saving">
          <ul>
            {faults.map((fault, index) => (
              <FaultItem key={index} fault={fault} />
            ))}
          </ul>
        </Callout>
      )}
      {problems.length > 0 && <ProblemList problems={problems} onShowStage={select} onFix={fix} />}
      {problems.length + faults.length === 0 && (
        <EmptyState icon={CircleCheck} title="No problems">
          It can run here, and be exported to {CAPABILITIES[platform].title} as it is.
        </EmptyState>
      )}
    </>
  );
}

function FaultItem({ fault: { path, complaint } }: { fault: Fault }) {
  const { stages, select } = useDesign();
  const stage = path[0] === "stages" ? stages[Number(path[1])] : undefined;
  const field = (stage ? path.slice(2) : path).filter((step) => typeof step === "string").join(".");
  return (
    <li>
      {stage ? (
        <button type="button" className="link" onClick={() => select(stage.id)}>
          {stageTitle(stage.id)}
        </button>
      ) : (
        "Whole swarm"
      )}
      : {FIELD_NAMES[field] ?? field} {complaint}.
    </li>
  );
}
