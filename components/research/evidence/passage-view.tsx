import { diffWords } from "diff";
import { Quote } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { BeneathContext } from "@/components/markdown/context";
import { SourceText } from "@/components/sources/source-text";
import { Callout } from "@/components/ui/callout";
import { formatDateTime } from "@/components/ui/format";
import type { Passage } from "@/lib/research/evidence/contracts";
import { hasFailed, RESULT_NAMES, type CitationResult, type QuoteCheck } from "@/lib/tfw/evidence/results";

const MEANINGS: Record<CitationResult, string> = {
  found: "These words stand in the source. Whether they support the claim is for you to judge.",
  shortened:
    "Its parts stand in the source, in this order. See whether what was left out changes the meaning.",
  unquoted: "The source exists, but no words are quoted from it, so nothing could be checked.",
  altered: "The source says something like it, but not this.",
  missing: "Nothing in the source’s stored text is like it.",
  "no-source": "No source has this number, so nothing could be checked.",
};

/** What the check of one citation found, and the source's own words around it. */
export function PassageView(passage: Passage) {
  const { result, quote, gone, nearest, omitted = [], earlier, document } = passage;
  return (
    <>
      <Callout
        tone={hasFailed(result) ? "warning" : "neutral"}
        icon={hasFailed(result) ? undefined : Quote}
        title={gone ? "Passage gone" : RESULT_NAMES[result]}
      >
        {gone
          ? "An earlier copy of the source had these words, and they are no longer there."
          : MEANINGS[result]}
        {result === "missing" && document?.gaps?.map((gap) => <p key={gap}>{gap}</p>)}
      </Callout>
      <dl className="grid gap-x-4 gap-y-1 wrap-anywhere empty:hidden sm:grid-cols-[auto_minmax(0,1fr)] sm:gap-y-3">
        {quote && nearest ? (
          <Difference quote={quote} nearest={nearest} />
        ) : (
          quote && <Row name="Quoted">“{quote}”</Row>
        )}
        {omitted.map((words, index) => (
          <Row key={index} name="Left out">
            “{words}”
          </Row>
        ))}
        <Excerpt name={nearest ? "Nearest passage" : "Passage"} of={passage} />
        {earlier && <Excerpt name={`Copy of ${formatDateTime(earlier.createdAt)}`} of={earlier} />}
      </dl>
    </>
  );
}

const Row = ({ name, children }: { name: string; children: ReactNode }) => (
  <>
    <dt className="text-xs/5 text-muted sm:max-w-28">{name}</dt>
    <dd className="min-w-0 max-sm:mb-2">{children}</dd>
  </>
);

function Difference({ quote, nearest }: { quote: string; nearest: string }) {
  const words = useMemo(() => diffWords(quote, nearest, { ignoreCase: true }), [quote, nearest]);
  return (
    <>
      <Row name="Quoted">“{quote}”</Row>
      <Row name="The source says">“{nearest}”</Row>
      <Row name="Difference">
        {words.map(({ value, added, removed }, index) =>
          added ? (
            <ins key={index} className="rounded-xs bg-success-soft px-0.5 font-medium text-success">
              {value}
            </ins>
          ) : removed ? (
            <del key={index} className="rounded-xs bg-danger-soft px-0.5 font-medium text-danger">
              {value}
            </del>
          ) : (
            value
          ),
        )}
      </Row>
    </>
  );
}

function Excerpt({ name, of: { passage, highlight } }: { name: string; of: QuoteCheck }) {
  if (!passage) return null;
  return (
    <Row name={name}>
      <div className="rounded-lg border bg-subtle px-3 py-2">
        {/* The dialog opens from a text that may have threads, and their lines are not the source's. */}
        <BeneathContext value={undefined}>
          <SourceText compact text={passage} highlight={highlight} />
        </BeneathContext>
      </div>
    </Row>
  );
}
