import { AppError } from "@/lib/core/errors";

/** The board that a bundle reports to. Its token comes from the environment, and is never written. */
export interface Board {
  url: string;
  project: string;
}

export const TOKEN_VARIABLE = "SWARMBOARD_TOKEN";

/** Both values end up in commands and in a skill's body, so they hold nothing that either would act on. */
export function checkBoard({ url, project }: Board): Board {
  const origin = URL.canParse(url) ? new URL(url).origin : "";
  if (!/^https?:\/\/[\w.:[\]-]+$/.test(origin))
    throw new AppError("invalid", `"${url}" is not a board's address, such as https://board.example.com.`);
  if (!/^[a-z0-9][\w-]*$/.test(project))
    throw new AppError("invalid", `"${project}" is not a project's slug, such as my-project.`);
  return { url: origin, project };
}

export const mcpUrl = ({ url }: Pick<Board, "url">) => `${url}/api/mcp`;

export const hookUrl = ({ url, project }: Board, swarm: string, platform: string) =>
  `${url}/api/v1/projects/${project}/swarms/${swarm}/hooks/${platform}`;
