import {
  Blocks,
  Cpu,
  DatabaseBackup,
  FlaskConical,
  FolderOpen,
  Inbox,
  KeyRound,
  LayoutGrid,
  Lightbulb,
  Link2,
  ListTodo,
  LogIn,
  Play,
  ScrollText,
  Settings,
  SlidersHorizontal,
  UserRound,
  Users,
  Webhook,
  Workflow,
  Wrench,
  type LucideIcon,
} from "lucide-react";
import { hasRole, type Role } from "@/lib/core/actor";
import { routes } from "@/lib/core/routes";

/** A page that the sidebar, the breadcrumbs and the command palette all know. */
export interface Destination {
  label: string;
  href: string;
  icon: LucideIcon;
  keys?: string;
}

export const MAIN_PAGES: Destination[] = [
  { label: "Inbox", href: routes.inbox, icon: Inbox, keys: "g i" },
  { label: "Projects", href: routes.projects, icon: LayoutGrid, keys: "g p" },
];

export const FOOT_PAGES: Destination[] = [
  { label: "Platforms", href: routes.platforms, icon: Blocks },
  { label: "Settings", href: "/settings", icon: Settings, keys: "g ," },
];

export const projectPages = (slug: string): Destination[] => [
  { label: "Tasks", href: routes.project(slug), icon: ListTodo, keys: "g t" },
  { label: "Hypotheses", href: routes.hypotheses(slug), icon: Lightbulb, keys: "g h" },
  { label: "Runs", href: routes.runs(slug), icon: Play, keys: "g r" },
  { label: "Swarms", href: routes.swarms(slug), icon: Workflow, keys: "g s" },
  { label: "Experiments", href: routes.experiments(slug), icon: FlaskConical, keys: "g e" },
  { label: "Files", href: routes.files(slug), icon: FolderOpen, keys: "g f" },
  { label: "Project settings", href: routes.projectSettings(slug), icon: SlidersHorizontal },
];

const SETTINGS_PAGES: { page: string; label: string; icon: LucideIcon; role: Role }[] = [
  { page: "account", label: "Account", icon: UserRound, role: "viewer" },
  { page: "tokens", label: "API tokens", icon: KeyRound, role: "viewer" },
  { page: "members", label: "Members", icon: Users, role: "viewer" },

  { page: "models", label: "Models", icon: Cpu, role: "owner" },
  { page: "tools", label: "Tools", icon: Wrench, role: "owner" },
  { page: "sign-in", label: "Sign-in", icon: LogIn, role: "owner" },
  { page: "webhooks", label: "Webhooks", icon: Webhook, role: "owner" },
  { page: "shared-links", label: "Shared links", icon: Link2, role: "owner" },
  { page: "backup", label: "Backup", icon: DatabaseBackup, role: "owner" },
  { page: "audit-log", label: "Audit log", icon: ScrollText, role: "owner" },
];

export const settingsPages = (me: { role: Role }): Destination[] =>
  SETTINGS_PAGES.filter(({ role }) => hasRole(me, role)).map(({ page, label, icon }) => ({
    label,
    icon,
    href: routes.settings(page),
  }));
