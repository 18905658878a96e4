import Link from "next/link";
import { useState } from "react";
import { keepInView } from "@/components/ui/keep-in-view";
import { routes } from "@/lib/core/routes";
import { applyEdits } from "@/lib/swarms/edits";
import {
  configurationOf,
  editsToUse,
  runsSingle,
  type Configuration,
} from "@/lib/swarms/problems/configurations";
import { CAPABILITIES } from "@/lib/swarms/platforms";
import { ConfigurationMatrix } from "../../configuration-matrix";
import { ProblemList, FixButton } from "../../problem-list";
import { useDesign } from "../design-context";
import { ChoiceField } from "../forms/fields";
import { PlatformSelect } from "./platform-select";

const CHOICES = [
  { key: "agent", label: "Agent", options: { custom: "Custom", self: "Self (a clone)", team: "Team" } },
  { key: "mindset", label: "Mindset", options: { system: "System prompt", task: "Task prompt" } },
  { key: "rules", label: "Project rules", options: { explicit: "Explicit", inherited: "Inherited" } },
] as const;

export function PlatformsPanel() {
  const { swarm, problems, platform, editable, change, fix } = useDesign();
  const eliminated = problems.filter(({ rule }) => rule === "configuration");

  // The panel is higher than a screen, so a fix appears where the choice was made: in its row, or under the fields.
  const [usesFields, setUsesFields] = useState(false);
  const underFields = eliminated.filter(
    (problem) =>
      problem.platform &&
      ((usesFields && problem.platform === platform) || !configurationOf(swarm, problem.platform)),
  );

  function remedyFor(row: Configuration) {
    const problem = eliminated.find((found) => found.platform === row.platform);
    if (!fix || !problem || underFields.includes(problem)) return null;
    return (
      <div ref={keepInView} className="mt-1.5 flex scroll-my-3">
        <FixButton problem={problem} onFix={fix} />
      </div>
    );
  }

  function choose(row: Configuration) {
    setUsesFields(false);
    change(applyEdits(swarm, editsToUse(swarm, row)));
  }

  return (
    <>
      <p className="text-muted">
        How a stage becomes an agent on each platform. The defaults work; an eliminated configuration can be
        saved, but never exported.{" "}
        <Link href={routes.platforms} className="link">
          Platform reference
        </Link>
      </p>
      <ConfigurationMatrix swarm={swarm} onChoose={editable ? choose : undefined} remedyFor={remedyFor} />
      <h2 className="mt-2 font-medium">Any other combination</h2>
      <PlatformSelect />
      <fieldset
        disabled={!editable || runsSingle(swarm, platform)}
        onChange={() => setUsesFields(true)}
        className="grid min-w-0 gap-3 sm:grid-cols-3"
      >
        {CHOICES.map(({ key, label, options }) => (
          <ChoiceField
            key={key}
            path={["platforms", platform, key]}
            label={label}
            options={{ "": `Default (${CAPABILITIES[platform].defaults[key]})`, ...options }}
          />
        ))}
      </fieldset>
      {underFields.length > 0 && (
        <div ref={keepInView} className="scroll-my-3">
          <ProblemList problems={underFields} onFix={fix} />
        </div>
      )}
    </>
  );
}
