import { Check, MapPin, X } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { Badge, Status } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Table, Td, Th } from "@/components/ui/table";
import { configurationOf, CONFIGURATIONS, type Configuration } from "@/lib/swarms/problems/configurations";
import { CAPABILITIES } from "@/lib/swarms/platforms";
import type { Swarm } from "@/lib/swarms/schema";

interface ConfigurationMatrixProps {
  /** Marks the configuration that this swarm has on each platform. */
  swarm?: Swarm;
  onChoose?: (configuration: Configuration) => void;
  /** What to offer under the reason of a row that the swarm is in. */
  remedyFor?: (configuration: Configuration) => ReactNode;
}

export function ConfigurationMatrix({ swarm, onChoose, remedyFor }: ConfigurationMatrixProps) {
  const isCurrent = (row: Configuration) =>
    swarm && (row.platform ? configurationOf(swarm, row.platform) === row : swarm.execution === "single");
  return (
    <Table label="The nine configurations" className="text-xs [&_td]:px-2 [&_th]:px-2">
      <thead>
        <tr>
          {["Platform", "Agent", "Mindset", "Rules", "Outcome"].map((title) => (
            <Th key={title}>{title}</Th>
          ))}
          {swarm && <Th numeric>This swarm</Th>}
        </tr>
      </thead>
      <tbody>
        {CONFIGURATIONS.map((row) => {
          const fill = cn(isCurrent(row) && (row.survives ? "bg-accent-soft" : "bg-danger-soft"));
          return (
            <Fragment key={row.id}>
              <tr className={cn("[&>*]:pt-2 [&>*]:pb-0", fill)}>
                <th scope="row" className="font-normal whitespace-nowrap">
                  <b className="font-semibold">{row.id}</b>{" "}
                  {row.platform ? CAPABILITIES[row.platform].title : "Any"}
                </th>
                <Td>{row.platform ? (row.choice.agent ?? "any") : "single"}</Td>
                <Td>{row.choice.mindset ?? "any"}</Td>
                <Td>{row.choice.rules ?? "any"}</Td>
                <Td>
                  <Status icon={row.survives ? Check : X} tone={row.survives ? "success" : "danger"}>
                    {row.survives ? "Survives" : "Eliminated"}
                  </Status>
                </Td>
                {swarm && (
                  <Td numeric rowSpan={2} className="pb-2!">
                    {isCurrent(row) ? (
                      <Badge icon={MapPin} tone={row.survives ? "accent" : "danger"}>
                        Current
                      </Badge>
                    ) : (
                      onChoose && (
                        <Button
                          size="sm"
                          variant="ghost"
                          aria-label={`Use ${row.id}`}
                          onClick={() => onChoose(row)}
                        >
                          Use
                        </Button>
                      )
                    )}
                  </Td>
                )}
              </tr>
              <tr className={cn("border-t-0!", fill)}>
                <Td colSpan={5} className="pt-0.5 text-muted">
                  {row.reason}
                  {isCurrent(row) && remedyFor?.(row)}
                </Td>
              </tr>
            </Fragment>
          );
        })}
      </tbody>
    </Table>
  );
}
