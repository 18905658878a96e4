import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import reactHooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

/** The folders of lib, lowest first. A folder imports from its own layer and those before it. */
const LAYERS = [
  ["tfw", "llm", "markdown"],
  ["db", "jobs", "processes"],
  ["auth", "activity", "search"],
  ["people", "providers"],
  ["documents", "tasks", "projects"],
  ["swarms", "hypotheses", "space"],
  ["files"],
  ["bundles", "sync", "tools"],
  ["runs"],
  ["reviews", "agents", "outside"],
  ["experiments", "notifications", "backup"],
  ["mcp", "server"],
  ["cli"],
];

/** These list what the layers above them offer. */
const REGISTRIES = ["lib/server/api/registry.ts", "lib/server/jobs.ts", "lib/runs/runners/index.ts"];

const WEB_APP = {
  group: ["@/app/*", "@/components/*", "next", "next/*"],
  message: "lib runs in plain Node, without the web app.",
};
const DATABASE = {
  group: ["@/lib/db/*", "@/lib/*/operations", "@/lib/api/registry", "@/lib/api/rest"],
  message: "Go through an operation's contract and the API client.",
};
const NODE = { group: ["node:*", "@/lib/env", "@/lib/log"], message: "This runs in the browser too." };
const DOMAIN = {
  group: ["@/components/*/*", "!@/components/ui/*", "@/lib/*/*"],
  message: "Primitives know nothing of the domain.",
};

const above = (layer) => ({
  group: LAYERS.slice(layer + 1).flatMap((folders) => folders.map((folder) => `@/lib/${folder}/*`)),
  message: "An import never points to a later layer: see LAYERS in eslint.config.mjs.",
  allowTypeImports: true,
});

/** Where two of these name the same file, the later one holds. */
const forbid = (files, patterns, except = []) => ({
  files,
  ignores: ["**/*.test.*", "lib/testing/**", ...except],
  rules: {
    "@typescript-eslint/no-restricted-imports": [
      "error",
      { patterns: patterns.filter(({ group }) => group.length) },
    ],
  },
});

export default defineConfig(
  globalIgnores([".next", ".cache", "dist", "lib/core/db/generated", "next-env.d.ts", "test-results"]),
  js.configs.recommended,
  typescript.configs.strict,
  {
    rules: {
      "no-undef": "off",
      eqeqeq: ["error", "smart"],
      "@typescript-eslint/consistent-type-imports": ["error", { fixStyle: "inline-type-imports" }],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["**/*.test.*", "e2e/**", "lib/testing/**"],
    rules: { "@typescript-eslint/no-non-null-assertion": "off" },
  },
  { files: ["**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  // Playwright reads a fixture's needs from its first parameter, which may be empty.
  { files: ["e2e/**"], rules: { "no-empty-pattern": "off" } },
  { files: ["app/**", "components/**"], ...reactHooks.configs.flat.recommended },

  forbid(["lib/**"], [WEB_APP]),
  LAYERS.flatMap((folders, layer) => [
    forbid(
      folders.map((folder) => `lib/${folder}/**`),
      [WEB_APP, above(layer)],
      REGISTRIES,
    ),
    forbid(
      folders.map((folder) => `lib/${folder}/**/contracts.ts`),
      [WEB_APP, above(layer), DATABASE, NODE],
    ),
  ]),
  forbid(["lib/cli/**"], [WEB_APP, DATABASE], ["lib/cli/server/**"]),
  forbid(["components/**"], [DATABASE, NODE]),
  forbid(["components/ui/**"], [DATABASE, NODE, DOMAIN]),
);
