/** Moves focus through the page's list: links marked `data-row`, or else the first link of each table row. */
export function stepRows(by: 1 | -1) {
  const marked = [...document.querySelectorAll<HTMLElement>("main [data-row]")];
  const links = marked.length
    ? marked
    : [...document.querySelectorAll("main tbody tr")].flatMap((row) => row.querySelector("a") ?? []);
  const here = links.findIndex((link) =>
    (link.closest("tr, article, li") ?? link).contains(document.activeElement),
  );
  links[Math.max(0, here + by)]?.focus();
}
