import { z } from "zod";
import { defineOperation, inProject, listOf, nothing, timestamp } from "@/lib/core/api/contract";
import { SCOPES } from "@/lib/core/actor";
import { email, httpUrl, label, role } from "./fields";

const byId = z.object({ id: z.string() });

const me = z.object({
  id: z.string().nullable().describe("Null for the admin token"),
  name: z.string(),
  email: z.string().nullable(),
  role,
  scope: z.enum(SCOPES),
  hasPassword: z.boolean(),
});
export type Me = z.output<typeof me>;

export const getMe = defineOperation({
  name: "getMe",
  summary: "Say who the caller is, with their role and their token's scope",
  method: "GET",
  path: "/me",
  role: "viewer",
  input: nothing,
  output: me,
});

export const updateMe = defineOperation({
  name: "updateMe",
  summary: "Change the caller's name, also in the tasks that they own",
  method: "PATCH",
  path: "/me",
  role: "viewer",
  input: z.object({ name: label }),
  output: me,
});

const member = z.object({ id: z.string(), name: z.string(), email: z.string(), role, createdAt: timestamp });
export type Member = z.output<typeof member>;

export const listMembers = defineOperation({
  name: "listMembers",
  summary: "List everyone on the board",
  method: "GET",
  path: "/members",
  role: "viewer",
  input: nothing,
  output: listOf(member),
});

export const setMemberRole = defineOperation({
  name: "setMemberRole",
  summary: "Change someone's role",
  method: "PATCH",
  path: "/members/{id}",
  role: "owner",
  input: byId.extend({ role }),
  output: member,
});

export const removeMember = defineOperation({
  name: "removeMember",
  summary: "End someone's access, and keep their history",
  method: "DELETE",
  path: "/members/{id}",
  role: "owner",
  input: byId,
  output: nothing,
});

const oneTimeLink = z.object({
  path: z.string().describe("The link, to be put after the board's address. It is shown only here"),
  expiresAt: timestamp,
});

export const createPasswordReset = defineOperation({
  name: "createPasswordReset",
  summary: "Make a single-use link with which someone chooses a new password",
  method: "POST",
  path: "/password-resets",
  role: "owner",
  input: z.object({ email }),
  output: oneTimeLink,
});

export const listInvitations = defineOperation({
  name: "listInvitations",
  summary: "List the invitations that have not been used",
  method: "GET",
  path: "/invitations",
  role: "owner",
  input: nothing,
  output: listOf(
    z.object({ id: z.string(), email: z.string(), role, inviterName: z.string(), expiresAt: timestamp }),
  ),
});

export const createInvitation = defineOperation({
  name: "createInvitation",
  summary: "Make a single-use link that creates an account; it replaces an earlier one for that address",
  method: "POST",
  path: "/invitations",
  role: "owner",
  input: z.object({ email, role, days: z.int().min(1).max(30).default(7).describe("How long it is valid") }),
  output: oneTimeLink,
});

export const revokeInvitation = defineOperation({
  name: "revokeInvitation",
  summary: "Withdraw an invitation",
  method: "DELETE",
  path: "/invitations/{id}",
  role: "owner",
  input: byId,
  output: nothing,
});

const projectAccess = z.object({
  restricted: z.boolean().describe("Whether only owners and the named members can see the project"),
  memberIds: z.array(z.string()).max(1000),
});

export const getProjectAccess = defineOperation({
  name: "getProjectAccess",
  summary: "Say who can see a project",
  method: "GET",
  path: "/projects/{project}/access",
  role: "viewer",
  input: inProject,
  output: projectAccess.extend({ people: z.array(member).describe("Everyone who can see it") }),
});

export const setProjectAccess = defineOperation({
  name: "setProjectAccess",
  summary: "Open a project to everyone on the board, or limit it to named members",
  method: "PUT",
  path: "/projects/{project}/access",
  role: "owner",
  input: inProject.extend(projectAccess.shape),
  output: nothing,
});

const apiToken = z.object({
  id: z.string(),
  name: z.string(),
  ending: z.string(),
  scope: z.enum(SCOPES),
  project: z.object({ slug: z.string(), name: z.string() }).nullable(),
  expiresAt: timestamp.nullable(),
  parent: z
    .object({ id: z.string(), name: z.string() })
    .nullable()
    .describe("The token that made it, and with which it ends"),
  lastUsedAt: timestamp.nullable(),
  createdAt: timestamp,
});
export type ApiToken = z.output<typeof apiToken>;

export const listTokens = defineOperation({
  name: "listTokens",
  summary: "List the caller's API tokens",
  method: "GET",
  path: "/tokens",
  role: "viewer",
  scope: "full",
  input: nothing,
  output: listOf(apiToken),
});

export const createToken = defineOperation({
  name: "createToken",
  summary: "Make an API token that acts as the caller",
  method: "POST",
  path: "/tokens",
  role: "viewer",
  input: z.object({
    name: label,
    scope: z.enum(SCOPES),
    projectSlug: z.string().optional().describe("Limits the token to this project"),
    days: z
      .int()
      .min(1)
      .max(3650)
      .nullable()
      .default(90)
      .describe("How long it is valid; null for ever. At most as long as the caller's token"),
  }),
  output: apiToken.extend({ token: z.string().describe("It is shown only here") }),
});

export const revokeToken = defineOperation({
  name: "revokeToken",
  summary: "Revoke one of the caller's API tokens, with the tokens and links that it made",
  method: "DELETE",
  path: "/tokens/{id}",
  role: "viewer",
  input: byId,
  output: nothing,
});

const oidcProvider = z.object({
  name: label.describe("Shown on the sign-in button"),
  issuer: httpUrl,
  clientId: z.string().trim().min(1).max(500),
  trustEmails: z
    .boolean()
    .default(false)
    .describe("Accept addresses that the provider does not mark as verified"),
});

export const getOidcProvider = defineOperation({
  name: "getOidcProvider",
  summary: "Show the OpenID Connect provider, without its secret",
  method: "GET",
  path: "/oidc-provider",
  role: "owner",
  input: nothing,
  output: z.object({
    provider: oidcProvider.extend({ hasSecret: z.boolean() }).nullable(),
    publicUrl: z.string().describe("SWARMBOARD_PUBLIC_URL, where the provider sends people back to"),
  }),
});

export const setOidcProvider = defineOperation({
  name: "setOidcProvider",
  summary: "Let people sign in through an OpenID Connect provider",
  method: "PUT",
  path: "/oidc-provider",
  role: "owner",
  input: oidcProvider.extend({
    clientSecret: z.string().trim().min(1).max(2000).optional().describe("Left out, the stored one is kept"),
  }),
  output: nothing,
});

export const removeOidcProvider = defineOperation({
  name: "removeOidcProvider",
  summary: "Stop signing in through the OpenID Connect provider",
  method: "DELETE",
  path: "/oidc-provider",
  role: "owner",
  input: nothing,
  output: nothing,
});
