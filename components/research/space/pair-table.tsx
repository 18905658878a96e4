import { Trash2 } from "lucide-react";
import { IconButton } from "@/components/ui/button";
import { Head, Table, Td, Th, Tr } from "@/components/ui/table";
import { CellView, type CellProps } from "./cell-view";
import { nameOf } from "./path";

export function PairTable({ space, onMap, onRemove }: CellProps & { onRemove?: (pair: number) => void }) {
  return (
    <Table label="Incompatible pairs">
      <Head titles={["This", "Rules out", "Why", "Eliminates"]}>
        {onRemove && (
          <Th className="w-10">
            <span className="sr-only">Remove</span>
          </Th>
        )}
      </Head>
      <tbody>
        {space.pairs.map(({ a, b, reason }, index) => (
          <Tr key={index}>
            {[a, b].map((cell, side) => (
              <Td key={side} className="min-w-36">
                <div className="text-xs text-muted">
                  {space.dimensions[cell.dimension ?? -1]?.name ?? cell.column}
                </div>
                <CellView space={space} cell={cell} onMap={onMap} />
              </Td>
            ))}
            <Td className="min-w-56 text-muted">{reason}</Td>
            <Td className="font-mono text-xs">
              {space.configurations
                .flatMap(({ id, conflicts }) => (conflicts.includes(index) ? id : []))
                .join(", ")}
            </Td>
            {onRemove && (
              <Td>
                <IconButton
                  icon={Trash2}
                  size="sm"
                  label={`Remove the pair ${nameOf(space, a)} and ${nameOf(space, b)}`}
                  onClick={() => onRemove(index)}
                />
              </Td>
            )}
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}
