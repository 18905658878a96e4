import type { ComponentProps } from "react";
import { Dropdown } from "@/components/ui/choice";
import { ROLES, type Role } from "@/lib/core/actor";

export const ROLE_TEXT: Record<Role, { name: string; rights: string }> = {
  viewer: { name: "Viewer", rights: "Reads tasks, documents and runs, and downloads exports." },
  reviewer: { name: "Reviewer", rights: "Also comments, decides gates and judges experiments." },
  editor: { name: "Editor", rights: "Also imports, edits documents, designs swarms and starts runs." },
  owner: { name: "Owner", rights: "Also manages people, models and settings, and sees every project." },
};

type Props = Omit<ComponentProps<"select">, "onChange"> & { value: Role; onChange: (role: Role) => void };

export const RoleSelect = (props: Props) => (
  <Dropdown {...props} options={ROLES.map((role) => [role, ROLE_TEXT[role].name])} />
);
