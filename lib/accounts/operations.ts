import { implement, type Operation } from "@/lib/core/api/operation";
import { createToken, listTokens, revokeToken } from "./api-tokens";
import * as contracts from "./contracts";
import { createInvitation, listInvitations, revokeInvitation } from "./invitations";
import { listMembers, removeMember, setMemberRole } from "./members";
import { getOidcProvider, removeOidcProvider, setOidcProvider } from "./oidc-provider";
import { createPasswordReset } from "./passwords";
import { describeActor } from "./profile";
import { getProjectAccess, setProjectAccess } from "./project-access";

export const operations: Operation[] = [
  implement(contracts.getMe, ({ actor }) => describeActor(actor)),
  implement(contracts.listMembers, listMembers),
  implement(contracts.setMemberRole, setMemberRole),
  implement(contracts.removeMember, removeMember),
  implement(contracts.createPasswordReset, createPasswordReset),
  implement(contracts.listInvitations, listInvitations),
  implement(contracts.createInvitation, createInvitation),
  implement(contracts.revokeInvitation, revokeInvitation),
  implement(contracts.getProjectAccess, getProjectAccess),
  implement(contracts.setProjectAccess, setProjectAccess),
  implement(contracts.listTokens, listTokens),
  implement(contracts.createToken, createToken),
  implement(contracts.revokeToken, revokeToken),
  implement(contracts.getOidcProvider, getOidcProvider),
  implement(contracts.setOidcProvider, setOidcProvider),
  implement(contracts.removeOidcProvider, removeOidcProvider),
];
