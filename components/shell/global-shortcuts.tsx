"use client";

import { useRouter } from "next/navigation";
import { useTheme } from "next-themes";
import { signOut } from "@/components/accounts/auth-client";
import { useShortcut } from "@/components/ui/use-shortcut";
import { FOOT_PAGES, MAIN_PAGES, projectPages, type Destination } from "./navigation";
import { stepRows } from "./step-rows";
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
