import { Pencil } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { formatCompact } from "@/components/ui/format";
import { SearchInput } from "@/components/ui/input";
import { Head, NumericHeads, Table, Td, Tr } from "@/components/ui/table";
import { UNKNOWN_PROFILE, type Prices } from "@/lib/models/call/types";
import type { KnownModel, Provider } from "@/lib/models/contracts";
import { withOwnFigures } from "@/lib/models/own-figures";
import { ProfileDialog } from "./profile-dialog";

const MAX_ROWS = 100;

const PRICES = {
  inputPrice: "Input",
  cachedPrice: "Cached",
  cacheWritePrice: "Cache write",
  outputPrice: "Output",
} satisfies Record<keyof Prices, string>;

const PRICE_FIELDS = Object.keys(PRICES) as (keyof Prices)[];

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
          <Head titles={["Model"]}>
            <NumericHeads titles={["Context", ...Object.values(PRICES)]} />
          </Head>
          <tbody>
            {matches.slice(0, MAX_ROWS).map((model) => (
              <ModelRows key={model.name} model={model} onEdit={() => setEditing(model)} />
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

function ModelRows({ model: { name, defaults, own }, onEdit }: { model: KnownModel; onEdit: () => void }) {
  const profile = withOwnFigures(defaults, own);
  const tiers = profile.tiers.filter((tier) => PRICE_FIELDS.some((field) => tier[field] !== profile[field]));
  return (
    <>
      <Tr>
        <Td className="w-full py-1">
          <span className="flex items-center gap-1 font-mono text-xs">
            {name}
            <IconButton icon={Pencil} label={`Limits and prices of ${name}`} onClick={onEdit} />
          </span>
        </Td>
        <Figure text={profile.contextWindow === null ? null : formatCompact(profile.contextWindow)} />
        <PriceCells prices={profile} />
      </Tr>
      {tiers.map((tier) => (
        <Tr key={tier.above}>
          <Td colSpan={2} className="py-1 pl-6 text-xs text-muted">
            with a prompt over {formatCompact(tier.above)} tokens
          </Td>
          <PriceCells prices={tier} />
        </Tr>
      ))}
    </>
  );
}

const PriceCells = ({ prices }: { prices: Prices }) =>
  PRICE_FIELDS.map((field) => (
    <Figure
      key={field}
      text={prices[field] === null ? null : `$${prices[field]}`}
      missing={field !== "outputPrice" && prices.inputPrice !== null ? "as input" : undefined}
    />
  ));

const Figure = ({ text, missing = "unknown" }: { text: string | null; missing?: string }) => (
  <Td numeric className="py-1 whitespace-nowrap">
    {text ?? <span className="text-faint">{missing}</span>}
  </Td>
);
