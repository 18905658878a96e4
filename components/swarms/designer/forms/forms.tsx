import { useState } from "react";
import { Tabs } from "@/components/ui/tabs";
import { stageTitle } from "@/lib/swarms/stages";
import { useDesign } from "../design-context";
import { StageForm } from "./stage-form";
import { SwarmForm } from "./swarm-form";

export function Forms() {
  const { stage, index, editable } = useDesign();
  // Choosing another stage leaves the swarm's settings.
  const [settingsFrom, setSettingsFrom] = useState<string>();
  const tab = settingsFrom === stage.id ? "swarm" : "stage";
  if (settingsFrom && tab === "stage") setSettingsFrom(undefined);
  return (
    <Tabs
      label="Settings"
      value={tab}
      onChange={(next) => setSettingsFrom(next === "swarm" ? stage.id : undefined)}
      tabs={[
        { value: "stage", label: `Stage: ${stageTitle(stage.id)}` },
        { value: "swarm", label: "Whole swarm" },
      ]}
      className="min-h-0"
      listClassName="px-4"
      panelClassName="relative overflow-y-auto p-4 -outline-offset-2"
    >
      <fieldset
        disabled={!editable}
        className="flex min-w-0 flex-col gap-5 [&:disabled_:is(input,textarea,select)]:bg-subtle [&:disabled_:is(input,textarea,select)]:opacity-100"
      >
        {tab === "stage" ? <StageForm key={index} /> : <SwarmForm />}
      </fieldset>
    </Tabs>
  );
}
