const segment = encodeURIComponent;
const project = (slug: string) => `/p/${segment(slug)}`;
const task = (slug: string, key: string) => `${project(slug)}/tasks/${segment(key)}`;
const file = (slug: string, path: string, line?: number | null) =>
  `${project(slug)}/files/${path.split("/").map(segment).join("/")}${line ? `?line=${line}` : ""}`;
const swarm = (slug: string, name: string) => `${project(slug)}/swarms/${segment(name)}`;
const experiment = (slug: string, id: string) => `${project(slug)}/experiments/${segment(id)}`;

export type TaskTab = "iterations" | "space" | "records" | "sources" | "documents" | "activity";

/** The addresses of pages, for links in the browser, the inbox, webhooks and the CLI. */
export const routes = {
  projects: "/projects",
  inbox: "/inbox",
  platforms: "/platforms",
  /** A frozen brief, for anyone who has the token. */
  shared: (token: string) => `/shared/${token}`,
  settings: (page: string) => `/settings/${page}`,
  /** Into a new project, or the one named. */
  import: (slug?: string) => (slug ? `${project(slug)}/import` : "/projects/import"),
  paste: (slug: string, key?: string) => `${project(slug)}/paste${key ? `?task=${segment(key)}` : ""}`,
  project,
  /** The form for a question, or the start of the research on the task that it has become. */
  ask: (slug: string, accepted?: { task: string; model: string }) =>
    `${project(slug)}/ask${accepted ? `?task=${segment(accepted.task)}${accepted.model && `&model=${segment(accepted.model)}`}` : ""}`,
  projectSettings: (slug: string) => `${project(slug)}/settings`,
  task: (slug: string, key: string, tab?: TaskTab) => `${task(slug, key)}${tab ? `/${tab}` : ""}`,
  brief: (slug: string, key: string) => `${task(slug, key)}/brief`,
  hypotheses: (slug: string) => `${project(slug)}/hypotheses`,
  /** What is unclear in the project or in one task, starting at a hypothesis or a configuration. */
  unclear: (slug: string, key?: string, start?: string) =>
    `${project(slug)}/hypotheses/unclear${key ? `?task=${segment(key)}` : ""}${key && start ? `&start=${segment(start)}` : ""}`,
  hypothesis: (slug: string, key: string, id: string) => `${task(slug, key)}/hypotheses/${segment(id)}`,
  /** A decision, a question or the like, on the task's Records tab. */
  record: (slug: string, key: string, iteration: number, record: { kind: string; id: string }) =>
    `${task(slug, key)}/records?kind=${record.kind}&record=${iteration}-${segment(record.id)}`,
  /** A source's page, opened at one of its pages, or at a quotation. */
  source: (
    slug: string,
    key: string,
    id: string,
    at: { page?: number | null; part?: number; quote?: string | null } = {},
  ) => {
    const query = Object.entries(at).flatMap(([name, value]) => (value ? `${name}=${segment(value)}` : []));
    return `${task(slug, key)}/sources/${segment(id)}${query.length ? "?" : ""}${query.join("&")}`;
  },
  files: (slug: string) => `${project(slug)}/files`,
  file,
  editFile: (slug: string, path: string) => `${file(slug, path)}?view=edit`,
  runs: (slug: string) => `${project(slug)}/runs`,
  run: (slug: string, id: string, stage?: string) =>
    `${project(slug)}/runs/${segment(id)}${stage ? `?stage=${segment(stage)}` : ""}`,
  adoption: (slug: string, id: string) => `${project(slug)}/runs/${segment(id)}?adopt=1`,
  reports: (slug: string) => `${project(slug)}/runs/reports`,
  swarms: (slug: string) => `${project(slug)}/swarms`,
  swarm,
  swarmExport: (slug: string, name: string) => `${swarm(slug, name)}/export`,
  experiments: (slug: string) => `${project(slug)}/experiments`,
  newExperiment: (slug: string) => `${project(slug)}/experiments/new`,
  experiment,
  judging: (slug: string, id: string) => `${experiment(slug, id)}?view=judge`,
};
