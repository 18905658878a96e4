import { Card, Section } from "@/components/ui/page";
import { Head, NumericHeads, Table, Td, Th } from "@/components/ui/table";
import type { Plan } from "@/lib/experiments/plan";
import { describeAgreement, describeMethod, measureColumns } from "@/lib/experiments/report/wording";
import type { Report } from "@/lib/experiments/schemas";
import { formatNumber } from "@/lib/core/text";
import { CostPlot } from "./cost-plot";
import { TallyBar, WinRatePlot } from "./outcome-plots";

interface ReportViewProps {
  plan: Plan;
  report: Report;
  /** False if it was stopped early: neither test nor interval holds then. */
  isTested: boolean;
}

export function ReportView({ plan, report: { contrasts, arms, agreement }, isTested }: ReportViewProps) {
  const columns = measureColumns(arms);
  return (
    <>
      <Section title="Result">
        {contrasts.map((contrast) => (
          <Card key={contrast.sentence} className="flex flex-col gap-4 p-4">
            <p className="text-base wrap-anywhere">{contrast.sentence}</p>
            <div className="grid gap-x-8 gap-y-4 md:grid-cols-2">
              <TallyBar contrast={contrast} />
              {isTested && <WinRatePlot contrast={contrast} />}
            </div>
          </Card>
        ))}
        {isTested && <p className="text-xs text-faint">{describeMethod(plan, contrasts)}</p>}
      </Section>

      <Section
        title="Cost beside quality"
        description="The mean of a run. The table's measures need no judge."
      >
        <CostPlot arms={arms} />
        <Table label="Arms">
          <Head titles={["Arm"]}>
            <NumericHeads titles={["Runs", "Failed", ...columns.map(({ title }) => title)]} />
          </Head>
          <tbody>
            {arms.map((arm) => (
              <tr key={arm.label}>
                <Td className="font-medium">{arm.label}</Td>
                <Numbers values={[arm.runs, arm.failed, ...columns.map(({ show }) => show(arm))]} />
              </tr>
            ))}
          </tbody>
        </Table>
      </Section>

      {contrasts.some(({ judges }) => judges.length > 0) && (
        <Section title="Judges" description={describeAgreement(agreement)}>
          {contrasts.map(({ first, second, judges }) => (
            <Table key={`${first} ${second}`} label={`Judges of ${first} against ${second}`}>
              <Head>
                <Th className="w-1/3">Judge</Th>
                <NumericHeads
                  titles={[`For ${first}`, `For ${second}`, "Ties", "Ties by a flip", "Ties by no answer"]}
                />
              </Head>
              <tbody>
                {judges.map(({ name, wins, losses, ties, flips, unreadable }) => (
                  <tr key={name}>
                    <Td className="font-medium">{name}</Td>
                    <Numbers values={[wins, losses, ties, flips, unreadable]} />
                  </tr>
                ))}
              </tbody>
            </Table>
          ))}
          <p className="text-xs text-faint">
            A model sees each pair in both orders. A flip is a verdict that changed with the order.
          </p>
        </Section>
      )}
    </>
  );
}

const Numbers = ({ values }: { values: (string | number)[] }) =>
  values.map((value, index) => (
    <Td key={index} numeric>
      {typeof value === "number" ? formatNumber(value) : value}
    </Td>
  ));
