import { CircleAlert, CircleCheck, CircleDashed, LoaderCircle, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { Status } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";

interface ServiceRowProps {
  name: string;
  badges: ReactNode;
  address: string;
  test: { isFetching: boolean; isIdle?: boolean; refetch(): unknown };
  /** Why the last test failed. */
  problem: string | null | undefined;
  /** Its actions. */
  children: ReactNode;
}

/** Query options that keep a service from being tested again whenever the window gets the focus. */
export const TESTED_ON_DEMAND = { refetchOnWindowFocus: false, retry: false } as const;

/** A service that the board calls, with the result of testing the connection to it. */
export function ServiceRow({ name, badges, address, test, problem, children }: ServiceRowProps) {
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-2 px-3 py-2.5">
      <div className="min-w-0 grow basis-56 wrap-anywhere">
        <p className="flex flex-wrap items-center gap-x-2">
          <span className="font-medium">{name}</span>
          {badges}
        </p>
        <p className="font-mono text-xs text-faint">{address}</p>
      </div>
      <div className="flex items-center gap-2">
        <span role="status" className="flex items-center gap-1">
          {test.isFetching ? (
            <Status icon={LoaderCircle} spin>
              Testing
            </Status>
          ) : problem ? (
            <Status icon={CircleAlert} tone="danger">
              Failed
            </Status>
          ) : test.isIdle ? (
            <Status icon={CircleDashed}>Not tested</Status>
          ) : (
            <Status icon={CircleCheck} tone="success">
              Connected
            </Status>
          )}
        </span>
        <IconButton
          icon={RefreshCw}
          label={`Test the connection to ${name}`}
          onClick={() => void test.refetch()}
        />
        {children}
      </div>
      {problem && (
        <Callout tone="danger" className="w-full">
          {problem}
        </Callout>
      )}
    </li>
  );
}
