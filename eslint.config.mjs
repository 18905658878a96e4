import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import reactHooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";
import { layers } from "./scripts/lint-layers.mjs";

const WEB_APP = {
  group: ["@/app/*", "@/components/*", "next", "next/*"],
  message: "lib runs in plain Node, without the web app.",
};
const DATABASE = {
  group: ["@/lib/core/db/*", "@/lib/**/operations", "@/lib/server/api/*"],
  message: "Go through an operation's contract and the API client.",
};
const NODE = {
  group: ["node:*", "@/lib/core/env", "@/lib/core/log"],
  message: "This runs in the browser too.",
};
const DOMAIN = {
  group: ["@/components/*/*", "!@/components/ui/*", "@/lib/*/*", "!@/lib/core/*"],
  message: "Primitives know nothing of the domain.",
};

/** Where two of these name the same file, the later one holds. */
const forbid = (files, patterns, except = []) => ({
  files,
  ignores: ["**/*.test.*", "lib/testing/**", ...except],
  rules: {
    "@typescript-eslint/no-restricted-imports": ["error", { patterns }],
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
  // Playwright and Vitest read a fixture's needs from its first parameter, which may be empty.
  { files: ["e2e/**", "lib/testing/**"], rules: { "no-empty-pattern": "off" } },
  { files: ["app/**", "components/**"], ...reactHooks.configs.flat.recommended },

  { files: ["lib/**"], plugins: { own: { rules: { layers } } }, rules: { "own/layers": "error" } },
  forbid(["lib/**"], [WEB_APP]),
  forbid(["lib/**/contracts.ts"], [WEB_APP, DATABASE, NODE]),
  forbid(["lib/cli/**"], [WEB_APP, DATABASE], ["lib/cli/server/**"]),
  forbid(["components/**"], [DATABASE, NODE]),
  forbid(["components/ui/**"], [DATABASE, NODE, DOMAIN]),
);
