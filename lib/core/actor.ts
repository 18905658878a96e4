/** From least to most. */
export const ROLES = ["viewer", "reviewer", "editor", "owner"] as const;
export type Role = (typeof ROLES)[number];

/** From least to most. */
export const SCOPES = ["read", "report", "full"] as const;
export type Scope = (typeof SCOPES)[number];

/** Whoever is calling an operation. */
export interface Actor {
  /** Null for the admin token and for the product itself. */
  userId: string | null;
  name: string;
  role: Role;
  scope: Scope;
  /** Set for a token that is limited to one project. */
  projectId: string | null;
  /** The personal API token that was sent, if any. Access that is granted with it expires with it. */
  token?: { id: string; expiresAt: Date | null };
}

/** Who a change is credited to. */
export type Author = Pick<Actor, "userId" | "name">;

export const SYSTEM: Actor = {
  userId: null,
  name: "swarmboard",
  role: "owner",
  scope: "full",
  projectId: null,
};

/** Whoever holds SWARMBOARD_ADMIN_TOKEN. */
export const ADMIN: Actor = { ...SYSTEM, name: "Admin token" };

export const hasRole = (actor: { role: Role }, least: Role) =>
  ROLES.indexOf(actor.role) >= ROLES.indexOf(least);

export const hasScope = (actor: { scope: Scope }, least: Scope) =>
  SCOPES.indexOf(actor.scope) >= SCOPES.indexOf(least);

/** A person acting with all their rights, as in the browser. */
export const actorOf = ({ id, name, role }: { id: string; name: string; role: Role }): Actor => ({
  userId: id,
  name,
  role,
  scope: "full",
  projectId: null,
});

/** The expiry of something that the actor creates: the one asked for, or their token's if that comes first. */
export function endWithToken<End extends Date | null>(
  { token }: Pick<Actor, "token">,
  wanted: End,
): End | Date {
  const limit = token?.expiresAt;
  return limit && (!wanted || limit < wanted) ? limit : wanted;
}
