import { routes } from "@/lib/core/routes";
import type { MarkdownFile } from "./context";

export const isExternal = (href: string) => /^([a-z][a-z\d+.-]*:|[/\\]{2})/i.test(href);

/** The page of the project file that a relative link names. `#L12` is a line, as on GitHub. */
export function resolveLink(href: string, file: MarkdownFile): string | undefined {
  try {
    const base = `file:///${file.path.split("/").map(encodeURIComponent).join("/")}`;
    const { pathname, hash } = new URL(href.replaceAll(/%5C/gi, "/"), base);
    const path = decodeURIComponent(pathname).replace(/^\/|\/$/g, "");
    const line = /^#L(\d+)/.exec(hash)?.[1];
    return routes.file(file.project, path, Number(line)) + (line ? "" : hash);
  } catch {
    return undefined;
  }
}
