import type { Metadata } from "next";
import type { ReactNode } from "react";
import { LiveRefresh } from "@/components/notifications/live-refresh";
import { MeProvider } from "@/components/people/me";
import { requireMe } from "@/components/people/require-me";
import { Shell } from "@/components/shell/shell";
import { latestChange } from "@/lib/team/watch-changes";

// The breadcrumbs give these pages their titles.
export const metadata: Metadata = { title: null };

export default async function DashboardLayout({ children }: { children: ReactNode }) {
  return (
    <MeProvider me={await requireMe()}>
      <LiveRefresh after={await latestChange()} />
      <Shell>{children}</Shell>
    </MeProvider>
  );
}
