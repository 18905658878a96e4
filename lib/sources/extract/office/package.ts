import path from "node:path";
import { Parser } from "htmlparser2";
import { openZip } from "@/lib/core/zip";
import { decodeText } from "@/lib/tfw/encoding";
import { checkLimit, damaged, locked } from "../refusals";

/** An XML element. Its name has no namespace prefix, since programs choose their own. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
}

/** Handlers by element name. A handled element is not kept in the tree, so a large sheet takes little memory. */
type Handlers = Record<string, (element: XmlElement) => void>;

function parseXml(xml: string, handlers: Handlers): XmlElement {
  const root: XmlElement = { name: "", attributes: {}, children: [], text: "" };
  const open = [root];
  const current = () => open.at(-1) ?? root;
  let isEnding = false;
  const parser = new Parser(
    {
      onopentag: (name, attributes) =>
        open.push({ name: name.slice(name.indexOf(":") + 1), attributes, children: [], text: "" }),
      ontext: (text) => (current().text += text),
      onclosetag() {
        if (isEnding) throw damaged();
        const element = open.pop() ?? root;
        if (Object.hasOwn(handlers, element.name)) handlers[element.name]?.(element);
        else current().children.push(element);
      },
    },
    { xmlMode: true },
  );
  parser.write(xml);
  isEnding = true;
  parser.end();
  if (!root.children.length) throw damaged();
  return root;
}

/** The outermost elements of these names below `element`, in order. */
export const all = (element: XmlElement | undefined, ...names: string[]): XmlElement[] =>
  element?.children.flatMap((child) => (names.includes(child.name) ? [child] : all(child, ...names))) ?? [];

export const first = (element: XmlElement | undefined, name: string) => all(element, name)[0];

/** The id by which an element points to another part. */
export const relationIdOf = ({ attributes }: XmlElement) =>
  Object.entries(attributes).find(([name]) => name.endsWith(":id"))?.[1];

export type OfficePackage = Awaited<ReturnType<typeof openPackage>>;

/** Word, PowerPoint and Excel files are zips of XML parts, which point to each other by relations. */
export async function openPackage(bytes: Uint8Array) {
  const { entries } = await openZip(new Blob([bytes as Uint8Array<ArrayBuffer>]), "It").catch(
    (error: unknown) => {
      throw (error as Error).message.includes("password") ? locked() : damaged();
    },
  );
  const xmlParts = entries.filter((entry) => /\.(xml|rels)$/i.test(entry.path));
  checkLimit(
    "unpackedBytes",
    xmlParts.reduce((sum, { size }) => sum + size, 0),
  );
  const parts = new Map(xmlParts.map((entry) => [entry.path.toLowerCase(), entry]));

  const has = (part: string) => parts.has(part.toLowerCase());

  async function textOf(part = ""): Promise<string> {
    const content = await parts.get(part.toLowerCase())?.read();
    if (!content) throw damaged();
    // XML without a byte order mark is UTF-8.
    return (content[0] ?? 0) >= 0xfe ? decodeText(content).text : new TextDecoder().decode(content);
  }

  const read = async (part?: string, handlers: Handlers = {}) => parseXml(await textOf(part), handlers);

  /** Finds the parts that `part` points to, by a relation's id or the last word of its type. */
  async function relationsOf(part: string): Promise<(key?: string) => string | undefined> {
    const { dir, base } = path.posix.parse(part);
    const list = path.posix.join(dir, "_rels", `${base}.rels`);
    const targets = new Map<string | undefined, string>();
    if (has(list))
      for (const { attributes } of all(await read(list), "Relationship")) {
        const target = path.posix.resolve("/", dir, attributes.Target ?? "").slice(1);
        targets.set(attributes.Id ?? "", target).set(path.posix.basename(attributes.Type ?? ""), target);
      }
    return (key) => targets.get(key);
  }

  return { has, textOf, read, relationsOf };
}
