import type { Nodes } from "mdast";
import { parse as parseYaml } from "yaml";
import { bullets, quoted, steps } from "@/lib/tfw/markdown/write";
import { readSwarm } from "../parse-swarm";
import type { Platform } from "../schema";
import { buildBundle } from "./build-bundle";
import type { BundleFile } from "./bundle";
import { splitFrontMatter, withFrontMatter } from "./front-matter";
import { layoutOf } from "./layout";
import { fingerprint, meaningHash, type Manifest } from "./manifest";
import { markdownTree, plain } from "./meaning";

type Read = (path: string) => string | null;

/**
 * A manifest's `meanings`, with those that the first release did not record. For these the written text is sought:
 * the file itself, what the installed swarm file gives, or the file with its formatting undone. The recorded hash
 * proves a find, so a wrong attempt can never make an edit look like formatting.
 */
export function recoverMeanings(manifest: Manifest, read: Read): Manifest["meanings"] {
  const meanings = { ...manifest.meanings };
  const missing = Object.keys(manifest.files).filter((path) => !meanings[path]);
  const rebuilt = missing.length ? attempt(() => rebuild(manifest, read)) : [];
  for (const path of missing) {
    const installed = attempt(() => read(path)) ?? "";
    const content = [
      installed,
      rebuilt?.find((file) => file.path === path)?.content,
      ...(attempt(() => unformat({ path, content: installed })) ?? []),
    ].find((text) => text !== undefined && fingerprint(text) === manifest.files[path]);
    if (content) meanings[path] = meaningHash({ path, content });
  }
  return meanings;
}

/** A file that is broken or out of reach only means that there is one text fewer to try. */
function attempt<Result>(find: () => Result): Result | undefined {
  try {
    return find();
  } catch {
    return undefined;
  }
}

const rebuild = ({ swarm, platform }: Manifest, read: Read) =>
  buildBundle(readSwarm(read(layoutOf(swarm).swarmFile) ?? ""), platform as Platform).files;

/** The only paragraphs after which the first release left no blank line. */
const LEADS_INTO_LIST = /(these sections:|only what is true:|^\*\*\w+\*\*)\n\n(?=- )/gm;

/** A Markdown file, laid out as the first release wrote its own: with its line breaks kept, and rewrapped. */
function unformat({ path, content }: BundleFile): string[] {
  const { yaml, body } = splitFrontMatter(plain(content));
  const rule = path.includes("/templates/") ? "---" : " --- ";
  const row = (cells: string[]) => `|${cells.join("|")}|`;

  function write(node: Nodes): string {
    const parts = () => ("children" in node ? node.children.map(write) : []);
    switch (node.type) {
      case "root":
        return parts().join("\n\n");
      case "listItem":
        return (node.checked === false ? "[ ] " : "") + parts().join("\n\n");
      case "list":
        return node.ordered ? steps(parts()) : bullets(parts());
      case "blockquote":
        return quoted(
          parts()
            .join("\n\n")
            .replace(/ (?=\*\*[\w ]+\*\*:)/g, "\n"),
        );
      case "table":
        return parts()
          .toSpliced(1, 0, row(node.align?.map(() => rule) ?? []))
          .join("\n");
      case "tableRow":
        return row(parts().map((cell) => (cell ? ` ${cell} ` : " ")));
      case "tableCell":
      case "paragraph":
        return parts().join("");
      case "code": {
        const code = node.lang === "json" ? JSON.stringify(JSON.parse(node.value), null, 2) : node.value;
        return `\`\`\`${node.lang ?? ""}\n${code}\n\`\`\``;
      }
      default:
        return body.slice(node.position?.start.offset, node.position?.end.offset).replace(/\n[ \t>]*/g, " ");
    }
  }

  return [body.trim(), write(markdownTree(body))]
    .map((text) => text.replace(LEADS_INTO_LIST, "$1\n"))
    .map((text) => (yaml ? withFrontMatter(parseYaml(yaml, { logLevel: "error" }), text) : `${text}\n`));
}
