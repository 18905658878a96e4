import { z } from "zod";

export const MAX_SITES = 20;

/** A host's name as URLs spell it. An address with a path is refused, because the whole site would be opened up. */
const site = z
  .string()
  .max(300)
  .transform((typed, context) => {
    const bare = typed.trim().replace(/^(?:https?:\/\/)?(?:\*?\.)?|\.?\/?$/gi, "");
    const host = /^[^\s/\\?#@:*]+$/.test(bare) && URL.canParse(`http://${bare}`) && new URL(`http://${bare}`);
    if (host && /^[\w-]+(?:\.[\w-]+)*$/.test(host.hostname))
      return host.hostname.replace(/^www\.(?=.+\.)/, "");
    context.addIssue(`"${typed}" is not a site. Give its name alone, such as europa.eu`);
    return z.NEVER;
  });

const day = z.iso.date("must be a date, such as 2024-01-31");

export const webScope = z.object({
  sites: z.array(z.string()).optional(),
  from: z.string().optional(),
  to: z.string().optional(),
});

/** The part of the web that a run's agents may see. */
export type WebScope = z.infer<typeof webScope>;

export const webScopeInput = z
  .strictObject({
    sites: z.array(site).max(MAX_SITES).optional().describe("Each includes its subdomains"),
    from: day.optional().describe("Published on this day or later"),
    to: day.optional().describe("Published on this day or earlier"),
  })
  .refine(({ from, to }) => !from || !to || from <= to, "the first day must not be after the last")
  .describe("Limit searches and fetched pages to these sites and dates");

export const limitsDates = (scope?: WebScope) => Boolean(scope?.from || scope?.to);

export const isLimited = (scope?: WebScope): scope is WebScope =>
  Boolean(scope?.sites?.length) || limitsDates(scope);

export function isOnSites(address: string, { sites }: WebScope = {}): boolean {
  if (!sites?.length) return true;
  const host = new URL(address).hostname.replace(/\.$/, "");
  return sites.some((site) => host === site || host.endsWith(`.${site}`));
}

/** `date` is a day, a month or a year in ISO form. A month or a year must lie within the limits as a whole. */
export function isInDates(date: string, { from, to }: WebScope = {}): boolean {
  const [year = 0, month = 12] = date.split("-").map(Number);
  const first = `${date}-01-01`.slice(0, 10);
  const last = first === date ? date : new Date(Date.UTC(year, month, 0)).toISOString().slice(0, 10);
  return (!from || first >= from) && (!to || last <= to);
}

/** The date that a page or a service states, in ISO form without a time. It reads ISO 8601 and the form of HTTP. */
export function readDate(stated?: string | null): string | undefined {
  if (!stated) return undefined;
  const iso = /^\d{4}(?:-\d\d){0,2}(?=$|[T ]\d)/.exec(stated)?.[0];
  const time = Date.parse(iso ?? (/^\w{3}, \d\d? \w{3} \d{4} /.test(stated) ? stated : ""));
  return Number.isNaN(time) ? undefined : (iso ?? new Date(time).toISOString().slice(0, 10));
}

/** Such as "pages on europa.eu or who.int, published on or after 2024-01-01". */
export function describeScope({ sites, from, to }: WebScope): string {
  const days = from && to ? `from ${from} to ${to}` : from ? `on or after ${from}` : `on or before ${to}`;
  const parts = [sites?.length && `on ${sites.join(" or ")}`, (from || to) && `published ${days}`];
  return `pages ${parts.filter(Boolean).join(", ")}`;
}
