import { CircleAlert, CircleCheck, CircleHelp, Clock, LoaderCircle, TriangleAlert, X } from "lucide-react";
import { Status } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Card } from "@/components/ui/page";
import { Progress } from "@/components/ui/progress";
import { isAppError } from "@/lib/core/errors";
import { routes } from "@/lib/core/routes";
import { describeOutcome, type Addition as Input } from "@/lib/sources/send-source";
import { useAdditions, type Addition } from "./use-additions";

/** The source that has an addition's name, if that is why it was refused. */
const namesakeOf = ({ error }: Addition) =>
  isAppError(error, "conflict") ? (error.details as { namesake?: Input["replaces"] })?.namesake : undefined;

/** A locked file stays locked, but a site or the board may come back. */
const mayPass = (error?: Error) =>
  error && !(["invalid", "too_large", "conflict"] as const).some((code) => isAppError(error, code));

/** How the additions to one task, or to any, are going. */
export function AdditionList({ project, task }: { project: string; task?: string }) {
  const { additions, dismiss } = useAdditions(project);
  const shown = additions.filter((addition) => !task || addition.task === task);
  const stored = shown.filter((addition) => addition.stored);
  if (!shown.length) return null;
  const clear = (
    <Button size="sm" variant="ghost" onClick={() => dismiss(stored)}>
      Clear those that are done
    </Button>
  );
  return (
    <Card title="Adding sources" actions={stored.length > 0 && clear}>
      <ul aria-label="Adding sources" className="divide-y">
        {shown.map((addition) => (
          <Row key={addition.key} addition={addition} showsTask={!task} />
        ))}
      </ul>
    </Card>
  );
}

function Row({ addition, showsTask }: { addition: Addition; showsTask: boolean }) {
  const { project, task, name, input, onStored, state, progress, stored, error } = addition;
  const { add, dismiss } = useAdditions(project);
  const namesake = namesakeOf(addition);
  const sendAgain = (label: string, answer: Partial<Input> = {}) => {
    const onClick = () => {
      dismiss([addition]);
      add([{ task, name, onStored, input: async () => ({ ...(await input()), ...answer }) }]);
    };
    return (
      <Button size="sm" onClick={onClick}>
        {label}
      </Button>
    );
  };
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
      <span role="status" className="w-20 shrink-0 self-start">
        <State {...addition} />
      </span>
      <div className="min-w-0 grow basis-48 wrap-anywhere">
        <p className="font-medium">{name}</p>
        {error && <p className="text-muted">{error.message}</p>}
        {stored && (
          <p className="text-muted">
            <Link className="link" href={routes.source(project, task, stored.source.id)}>
              {showsTask && `${task}/`}
              {stored.source.id}
            </Link>{" "}
            {describeOutcome(stored)}. {stored.source.gaps?.join(" ")}
          </p>
        )}
        {state === "reading" && progress && (
          <div className="mt-1 text-xs text-muted tabular-nums">
            <Progress label={`Reading ${name}`} value={progress.page} max={progress.pages} />
            Page {progress.page} of {progress.pages}
          </div>
        )}
      </div>
      <div className="ml-auto flex items-center gap-2">
        {namesake && sendAgain(`Replace ${namesake.source}`, { replaces: namesake })}
        {namesake ? sendAgain("Keep both", { keepBoth: true }) : mayPass(error) && sendAgain("Try again")}
        {state !== "reading" && (
          <IconButton icon={X} label={`Dismiss ${name}`} onClick={() => dismiss([addition])} />
        )}
      </div>
    </li>
  );
}

function State(addition: Addition) {
  const { state, stored } = addition;
  if (state === "waiting") return <Status icon={Clock}>Waiting</Status>;
  if (state === "reading")
    return (
      <Status icon={LoaderCircle} spin>
        Reading
      </Status>
    );
  if (namesakeOf(addition))
    return (
      <Status icon={CircleHelp} tone="warning">
        Choose
      </Status>
    );
  if (!stored)
    return (
      <Status icon={CircleAlert} tone="danger">
        Failed
      </Status>
    );
  if (stored.source.gaps?.length)
    return (
      <Status icon={TriangleAlert} tone="warning">
        Gaps
      </Status>
    );
  return (
    <Status icon={CircleCheck} tone="success">
      Done
    </Status>
  );
}
