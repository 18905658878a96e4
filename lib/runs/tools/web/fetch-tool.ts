import { tool, type ToolSet } from "ai";
import { z } from "zod";
import type { Allowance } from "../allowance";
import { excerpt, offset } from "../excerpt";
import { addressesIn } from "@/lib/sources/address";
import { allowedHosts } from "@/lib/sources/allowed-hosts";
import type { GivenAddresses } from "./given-addresses";
import { guardedFetch } from "@/lib/sources/guarded-fetch";
import { pageText } from "@/lib/sources/page-text";

const DESCRIPTION =
  "Read a public web page as text. Only an address from a person, a search result or a page that you fetched is opened, so copy it exactly. Each counts like a file that you open.";

export async function fetchTool(addresses: GivenAddresses, allowance: Allowance): Promise<ToolSet> {
  const allowed = await addresses.allowedSince();
  // Each address is requested once, even if that fails. By repeating a few links, a model could spell out any text.
  const pages = new Map<string, ReturnType<typeof open>>();

  async function open(address: string, signal?: AbortSignal) {
    const page = await guardedFetch(address, { allowedHosts: await allowedHosts(), signal });
    const text = pageText(page);
    await addresses.found(addressesIn(`${page.url}\n${text}`));
    return { finalUrl: page.url, text };
  }

  return {
    fetch_page: tool({
      description: allowed.length
        ? `${DESCRIPTION} A person has allowed these: ${allowed.join(" ")}`
        : DESCRIPTION,
      inputSchema: z.object({ url: z.string().max(2000), offset }),
      async execute({ url, offset }, { abortSignal: signal }) {
        // First of all, because even looking a name up would send it out.
        const address = await addresses.admit(url);
        allowance.takeFile(address);
        const page = pages.get(address) ?? open(address, signal);
        pages.set(address, page);
        const { finalUrl, text } = await page;
        return `${finalUrl}\n\n${excerpt(text, offset)}`;
      },
    }),
  };
}
