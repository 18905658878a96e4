import { CircleCheck, CircleX, Repeat } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page";
import { Head, Table, Td, Tr } from "@/components/ui/table";
import { routes } from "@/lib/core/routes";
import type { Phase } from "@/lib/tfw/types";
import { Term } from "@/components/ui/term";
import { GLOSSARY } from "@/lib/core/glossary";

const DOCUMENTS = [
  ["tsPath", GLOSSARY.ts.word, <Term key="ts" of="ts" />],
  ["rfPath", GLOSSARY.rf.word, <Term key="rf" of="rf" />],
  ["reviewPath", "Review", "Review"],
] as const;

const VERDICTS = {
  approve: { children: "Approve", icon: CircleCheck, tone: "success" },
  revise: { children: "Revise", icon: Repeat, tone: "warning" },
  reject: { children: "Reject", icon: CircleX, tone: "danger" },
} as const;

export function PhaseTable({ project, phases }: { project: string; phases: Phase[] }) {
  return (
    <Section title="Phases and reviews">
      <Table label="Phases">
        <Head titles={["Phase", ...DOCUMENTS.map(([, heading]) => heading), "Verdict"]} />
        <tbody>
          {phases.map((phase) => (
            <Tr key={phase.id}>
              <Td className="font-medium whitespace-nowrap">{phase.id ?? "Whole task"}</Td>
              {DOCUMENTS.map(([field, , name]) => (
                <Td key={field} className="text-faint">
                  {phase[field] ? (
                    <Link href={routes.file(project, phase[field])} className="link">
                      {name}
                      {field === "reviewPath" && phase.reviewRounds > 1 && `, round ${phase.reviewRounds}`}
                    </Link>
                  ) : (
                    "–"
                  )}
                </Td>
              ))}
              <Td className="text-faint">
                {phase.reviewVerdict ? <Badge {...VERDICTS[phase.reviewVerdict]} /> : "–"}
              </Td>
            </Tr>
          ))}
        </tbody>
      </Table>
    </Section>
  );
}
