import { usePathname } from "next/navigation";

/** Of several links, the longest that leads to this page or to one above it. */
export function useCurrentHref(hrefs: string[]) {
  const here = `${usePathname()}/`;
  return hrefs.filter((href) => here.startsWith(`${href}/`)).sort((a, b) => b.length - a.length)[0];
}

/** Scrolls a row of links that is too long for the screen to this one. */
export function reveal(link: HTMLElement | null) {
  const row = link?.parentElement;
  if (row)
    row.scrollLeft +=
      link.getBoundingClientRect().left - row.getBoundingClientRect().left - row.clientWidth / 3;
}
