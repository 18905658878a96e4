import { columns } from "@/lib/core/db/columns";
import { Prisma, type Project } from "@/lib/core/db/generated/client";
import { query, sql } from "@/lib/core/db/sql";
import { AppError } from "@/lib/core/errors";
import { hasRole, hasScope, type Actor, type Role, type Scope } from "@/lib/core/actor";

/** Notified whenever someone may have lost access, so that open streams check theirs again. */
export const ACCESS_TOPIC = "access";

interface Requirement {
  role: Role;
  scope: Scope;
  /** Whether the operation names a project or a run. */
  inProject: boolean;
}

export function authorize(actor: Actor, { role, scope, inProject }: Requirement): void {
  if (!hasRole(actor, role))
    throw new AppError("forbidden", `This takes the ${role} role, and yours is ${actor.role}. Ask an owner.`);
  if (!hasScope(actor, scope))
    throw new AppError("forbidden", `This takes a token of the ${scope} scope, and yours is ${actor.scope}.`);
  if (actor.projectId && !inProject && (role !== "viewer" || scope !== "read"))
    throw new AppError("forbidden", "This token is limited to one project.");
}

/** The filter for every query that spans projects. */
export function visibleProjects(actor: Actor): Prisma.ProjectWhereInput {
  return {
    ...(actor.projectId && { id: actor.projectId }),
    ...(actor.role !== "owner" && {
      OR: [{ restricted: false }, { members: { some: { userId: actor.userId ?? "" } } }],
    }),
  };
}

/** The same as a condition on a `project`, for the statement that nearly every request begins with. */
function isVisibleTo({ projectId, role, userId }: Actor) {
  const isMember = sql`EXISTS (SELECT FROM "ProjectMember" WHERE "projectId" = project.id AND "userId" = ${userId})`;
  const isOpen = role === "owner" ? sql`true` : sql`(NOT restricted OR ${isMember})`;
  return sql`id = coalesce(${projectId}, id) AND ${isOpen}`;
}

/** An experiment's run shows which arm wrote an output, so it is hidden from anyone who may still vote on that. */
function projectOfRun(id: string, { userId }: Actor) {
  const isUnblinded = sql`(purpose <> 'experiment' OR EXISTS (
    SELECT FROM "ExperimentRun" JOIN "Experiment" ON "Experiment".id = "experimentId"
    WHERE "runId" = run.id AND (revealed OR ${userId} = ANY(unblinded))))`;
  return sql`SELECT "projectId" FROM "Run" run WHERE id = ${id} AND ${userId === null ? sql`true` : isUnblinded}`;
}

const PROJECT_COLUMNS = columns(Prisma.ProjectScalarFieldEnum);

/** A project that the actor may not see is reported like one that does not exist. */
export async function requireProject(
  actor: Actor,
  of: { project: string } | { run: string },
): Promise<Project> {
  const isNamed = "project" in of ? sql`slug = ${of.project}` : sql`id = (${projectOfRun(of.run, actor)})`;
  const [project] = await query<Project>`
    SELECT ${PROJECT_COLUMNS} FROM "Project" project WHERE ${isNamed} AND ${isVisibleTo(actor)}`;
  if (project) return project;
  throw new AppError(
    "not_found",
    "project" in of ? `There is no project "${of.project}".` : `There is no run "${of.run}".`,
  );
}
