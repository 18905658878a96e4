"use client";

import type { ReactNode } from "react";
import { useMe } from "@/components/accounts/me";
import { RequireRole } from "@/components/accounts/require-role";
import { useCurrentHref } from "@/components/ui/current-link";
import { Page } from "@/components/ui/page";
import { NavLink } from "./nav-link";
import { settingsPages } from "./navigation";

export function SettingsLayout({ children }: { children: ReactNode }) {
  const pages = settingsPages(useMe());
  const current = useCurrentHref(settingsPages({ role: "owner" }).map(({ href }) => href));
  const isClosed = current && !pages.some(({ href }) => href === current);
  return (
    <Page className="max-w-6xl lg:flex-row lg:items-start lg:gap-10">
      <nav
        aria-label="Settings"
        className="flex shrink-0 gap-px overflow-x-auto lg:sticky lg:top-6 lg:w-44 lg:flex-col"
      >
        {pages.map((page) => (
          <NavLink key={page.href} to={page} current={page.href === current} />
        ))}
      </nav>
      <div className="flex min-w-0 grow flex-col gap-6">
        <RequireRole role={isClosed ? "owner" : "viewer"} to="manage the board">
          {children}
        </RequireRole>
      </div>
    </Page>
  );
}
