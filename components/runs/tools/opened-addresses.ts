import type { ToolCallView } from "@/lib/runs/view";
import { addressesIn } from "@/lib/sources/address";

/** The fetch tool, and an MCP server's tools. A search only mentions an address. */
const OPENS_ADDRESSES = /^fetch_page$|__/;

export const openedAddresses = (calls: ToolCallView[]) =>
  new Set(
    calls
      .filter(({ tool, endedAt, failed }) => endedAt && !failed && OPENS_ADDRESSES.test(tool))
      .flatMap(({ input }) => addressesIn(input)),
  );
