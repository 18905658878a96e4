/** What a service searches. A board has at most one service for each. */
export const SUBJECTS = ["web", "papers"] as const;
export type Subject = (typeof SUBJECTS)[number];

export const SUBJECT_LABELS: Record<Subject, string> = { web: "Web", papers: "Papers" };

export const SEARCH_KINDS = ["searxng", "brave", "tavily", "arxiv", "openalex"] as const;
export type SearchKind = (typeof SEARCH_KINDS)[number];

interface About {
  label: string;
  subject: Subject;
  /** Offered in the form. SearXNG has none, since a team runs its own. */
  url?: string;
  key: "required" | "optional" | "none";
}

export const SERVICES: Record<SearchKind, About> = {
  searxng: { label: "SearXNG", subject: "web", key: "none" },
  brave: { label: "Brave", subject: "web", url: "https://api.search.brave.com", key: "required" },
  tavily: { label: "Tavily", subject: "web", url: "https://api.tavily.com", key: "required" },
  arxiv: { label: "arXiv", subject: "papers", url: "https://export.arxiv.org", key: "none" },
  openalex: { label: "OpenAlex", subject: "papers", url: "https://api.openalex.org", key: "optional" },
};
