import fs from "node:fs";
import { publicSurface, RELEASED_SURFACE } from "@/lib/testing/public-surface";

const lines = Object.entries(publicSurface()).map(
  ([name, entry]) => `  ${JSON.stringify(name)}: ${JSON.stringify(entry)}`,
);
fs.writeFileSync(RELEASED_SURFACE, `{\n${lines.sort().join(",\n")}\n}\n`);
