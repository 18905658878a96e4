"use client";

import { Pencil } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { formatCompact } from "@/components/ui/format";
import { SearchInput } from "@/components/ui/input";
import { NumericHeads, Table, Td, Th, Tr } from "@/components/ui/table";
import { UNKNOWN_PROFILE, type ModelProfile } from "@/lib/models/call/types";
import type { KnownModel, Provider } from "@/lib/models/contracts";
import { ProfileDialog } from "./profile-dialog";

const MAX_ROWS = 100;

const dollars = (price: number) => `$${price}`;

const COLUMNS: { field: keyof ModelProfile; title: string; format(value: number): string }[] = [
  { field: "contextWindow", title: "Context", format: formatCompact },
  { field: "inputPrice", title: "Input", format: dollars },
  { field: "cachedPrice", title: "Cached", format: dollars },
  { field: "outputPrice", title: "Output", format: dollars },
];

interface ModelsDialogProps {
  provider: Provider;
  models: KnownModel[];
  onClose: () => void;
}

export function ModelsDialog({ provider, models, onClose }: ModelsDialogProps) {
  const [query, setQuery] = useState("");
  const [editing, setEditing] = useState<KnownModel>();
  const typed = query.trim();
  const matches = models.filter(({ name }) => name.toLowerCase().includes(typed.toLowerCase()));
  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="lg"
      title={`Models of ${provider.label}`}
      description="The context window decides what fits. Prices, in US dollars per million tokens, give a run’s estimated cost."
    >
      <SearchInput
        placeholder="Find a model, or type its name"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      {matches.length > 0 && (
        <Table label="Models">
          <thead>
            <tr>
              <Th>Model</Th>
              <NumericHeads titles={COLUMNS.map(({ title }) => title)} />
            </tr>
          </thead>
          <tbody>
            {matches.slice(0, MAX_ROWS).map((model) => (
              <ModelRow key={model.name} model={model} onEdit={() => setEditing(model)} />
            ))}
          </tbody>
        </Table>
      )}
      {matches.length > MAX_ROWS && (
        <p className="text-muted">{matches.length - MAX_ROWS} more. Type to narrow the list.</p>
      )}
      {!matches.length && (
        <div className="flex flex-wrap items-center justify-between gap-2 text-muted">
          {typed
            ? "The provider lists no such model. It may still have one."
            : "The provider lists no models. Type a model’s name to describe it."}
          {typed && (
            <Button
              onClick={() => setEditing({ name: typed, defaults: UNKNOWN_PROFILE, own: UNKNOWN_PROFILE })}
            >
              Set its limits and prices
            </Button>
          )}
        </div>
      )}
      {editing && (
        <ProfileDialog provider={provider.id} model={editing} onClose={() => setEditing(undefined)} />
      )}
    </Dialog>
  );
}

function ModelRow({ model: { name, defaults, own }, onEdit }: { model: KnownModel; onEdit: () => void }) {
  return (
    <Tr>
      <Td className="w-full py-1">
        <span className="flex items-center gap-1 font-mono text-xs">
          {name}
          <IconButton icon={Pencil} label={`Limits and prices of ${name}`} onClick={onEdit} />
        </span>
      </Td>
      {COLUMNS.map(({ field, format }) => {
        const value = own[field] ?? defaults[field];
        return (
          <Td key={field} numeric className="py-1">
            {value === null ? <span className="text-faint">unknown</span> : format(value)}
          </Td>
        );
      })}
    </Tr>
  );
}
