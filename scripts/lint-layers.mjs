import path from "node:path";

/** The folders of lib, lowest first. Each imports only from itself and those before it. */
const LAYERS = [
  "core",
  "tfw",
  "accounts",
  "models",
  "projects",
  "research",
  "transfer",
  "sources",
  "swarms",
  "runs",
  "team",
  "experiments",
  "server",
  "cli",
  "testing",
];

const root = path.resolve(import.meta.dirname, "..");

/** The name under lib that a file is in. A test belongs to the last layer, wherever it lies. */
function layerOf(file) {
  const [top, name] = path.relative(root, file).split(path.sep);
  if (top !== "lib") return undefined;
  return /\.test\.tsx?$/.test(file) ? "testing" : name;
}

/** An ESLint rule. It follows each path to its file, so relative, dynamic and type imports count alike. */
export const layers = {
  create(context) {
    const own = layerOf(context.filename);
    function check(node) {
      const written = (node.source ?? node.argument?.literal)?.value;
      if (typeof written !== "string" || !/^(\.|@\/)/.test(written)) return;
      const from = written.startsWith("@/") ? root : path.dirname(context.filename);
      const target = layerOf(path.resolve(from, written.replace(/^@\//, "")));
      if (LAYERS.indexOf(target) > LAYERS.indexOf(own))
        context.report({ node, message: `${own} comes before ${target}, so it cannot import from it.` });
    }
    return {
      Program(node) {
        if (!LAYERS.includes(own)) context.report({ node, message: `lib/${own} is not one of the layers.` });
      },
      "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType":
        check,
    };
  },
};
