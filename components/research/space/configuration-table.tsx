import { TriangleAlert } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Head, Table, Td, Th, Tr } from "@/components/ui/table";
import { CellView, type CellProps } from "./cell-view";
import { Outcome } from "./outcome";

type Props = CellProps & { selected: string | undefined; onSelect: (id: string) => void };

export function ConfigurationTable({ space, selected, onSelect, onMap }: Props) {
  const cells = space.configurations.flatMap((configuration) => configuration.cells);
  const columns = [...new Map(cells.map(({ column, dimension }) => [dimension ?? column, column]))];
  return (
    <Table label="Configurations">
      <Head>
        <Th className="w-16">Id</Th>
        <Th className="w-32">Outcome</Th>
        {columns.map(([key, column]) => (
          <Th key={key}>{typeof key === "number" ? space.dimensions[key]?.name : column}</Th>
        ))}
      </Head>
      <tbody>
        {space.configurations.map(({ id, outcome, sure, conflicts, cells: own }) => (
          <Tr
            key={id}
            className={cn(
              id === selected && "bg-accent-soft focus-within:bg-accent-soft hover:bg-accent-soft",
            )}
          >
            <Td>
              <button
                type="button"
                aria-pressed={id === selected}
                className="font-mono font-medium after:absolute after:inset-0"
                onClick={() => onSelect(id)}
              >
                {id}
              </button>
            </Td>
            <Td>
              <Outcome outcome={outcome} sure={sure} />
              {(outcome !== "eliminated" || !sure) && conflicts.length > 0 && (
                <Badge tone="warning" icon={TriangleAlert} className="flex">
                  Holds a pair
                </Badge>
              )}
            </Td>
            {columns.map(([key]) => (
              <Td key={key} className="min-w-32">
                <CellView
                  space={space}
                  cell={own.find((cell) => (cell.dimension ?? cell.column) === key)}
                  onMap={onMap}
                />
              </Td>
            ))}
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}
