import { useRouter } from "next/navigation";
import { useTheme } from "next-themes";
import { signOut } from "@/components/accounts/auth-client";
import { useShortcut } from "@/components/ui/use-shortcut";
import { FOOT_PAGES, MAIN_PAGES, projectPages, type Destination } from "./navigation";
import { useCurrentProject } from "./use-current-project";

export function GlobalShortcuts() {
  const { project } = useCurrentProject();
  const { resolvedTheme, setTheme } = useTheme();
  const other = resolvedTheme === "dark" ? "light" : "dark";
  useShortcut(null, `Switch to the ${other} theme`, () => setTheme(other), { everywhere: true });
  useShortcut("j", "Next row", () => stepRows(1), { palette: false });
  useShortcut("k", "Previous row", () => stepRows(-1), { palette: false });
  useShortcut(null, "Sign out", signOut, { everywhere: true });
  return [...(project ? projectPages(project.slug) : []), ...MAIN_PAGES, ...FOOT_PAGES].map(
    (page) => page.keys && <GoTo key={page.href} {...page} />,
  );
}

function GoTo({ keys, label, href }: Destination) {
  const router = useRouter();
  useShortcut(keys ?? null, label, () => router.push(href), { palette: false, everywhere: true });
  return null;
}

/** Moves focus through the page's list: links marked `data-row`, or else the first link of each table row. */
function stepRows(by: 1 | -1) {
  const marked = [...document.querySelectorAll<HTMLElement>("main [data-row]")];
  const links = marked.length
    ? marked
    : [...document.querySelectorAll("main tbody tr")].flatMap((row) => row.querySelector("a") ?? []);
  const here = links.findIndex((link) =>
    (link.closest("tr, article, li") ?? link).contains(document.activeElement),
  );
  links[Math.max(0, here + by)]?.focus();
}
