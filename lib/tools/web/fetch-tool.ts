import { tool, type ToolSet } from "ai";
import { z } from "zod";
import type { Allowance } from "../allowance";
import { excerpt, EXCERPT_CHARACTERS, offset } from "../excerpt";
import { addressesIn } from "./address";
import { allowedHosts } from "./allowed-hosts";
import type { GivenAddresses } from "./given-addresses";
import { guardedFetch } from "./guarded-fetch";
import { pageText } from "./page-text";

const DESCRIPTION =
  "Read a public web page as text. Only an address from a person, a search result or a page that you fetched is opened, so copy it exactly. Each counts like a file that you open.";

export async function fetchTool(addresses: GivenAddresses, allowance: Allowance): Promise<ToolSet> {
  const allowed = await addresses.allowedSince();
  return {
    fetch_page: tool({
      description: allowed.length
        ? `${DESCRIPTION} A person has allowed these: ${allowed.join(" ")}`
        : DESCRIPTION,
      inputSchema: z.object({ url: z.string().max(2000), offset }),
      async execute({ url, offset = 0 }, { abortSignal: signal }) {
        // First of all, because even looking a name up would send it out.
        const address = await addresses.admit(url);
        allowance.takeFile(address);
        const page = await guardedFetch(address, { allowedHosts: await allowedHosts(), signal });
        const text = pageText(page);
        await addresses.found([
          ...addressesIn(page.url),
          ...addressesIn(text, offset, offset + EXCERPT_CHARACTERS),
        ]);
        return `${page.url}\n\n${excerpt(text, offset)}`;
      },
    }),
  };
}
