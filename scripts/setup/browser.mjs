import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";
import { root } from "./checkout.mjs";

/** The headless shell is Chromium without the browser's own interface, which tests would only pay for. */
const SHELL = "chromium-headless-shell";
const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const APPLICATIONS = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/opt/google/chrome/chrome",
];

export const isRoot = process.getuid?.() === 0;

const succeeds = (command, args, options) =>
  spawnSync(command, args, { stdio: ["ignore", 2, 2], ...options }).status === 0;

/** Playwright names only its full Chromium, and keeps the headless shell in a folder beside it. */
function downloadedShells() {
  const folder = chromium.executablePath().replace(/chromium-(\d+)[\\/].*$/, "chromium_headless_shell-$1");
  if (!fs.existsSync(folder)) return [];
  return fs.readdirSync(folder).map((platform) => path.join(folder, platform, "chrome-headless-shell"));
}

/** A browser that really starts: Ubuntu has a stand-in by that name, and a download may lack its libraries. */
export function findBrowser() {
  if (process.env.CHROME_PATH) return process.env.CHROME_PATH;
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = (name) => folders.map((folder) => path.join(folder, name));
  const shells = [...onPath(SHELL), ...downloadedShells()];
  return [...shells, ...COMMANDS.flatMap(onPath), ...APPLICATIONS, chromium.executablePath()].find(
    (file) => fs.existsSync(file) && succeeds(file, ["--version"], { stdio: "ignore", timeout: 30_000 }),
  );
}

function download() {
  console.error("No Chrome or Chromium was found. Downloading Playwright's headless Chromium.");
  const cli = path.join(root, "node_modules/@playwright/test/cli.js");
  succeeds(process.execPath, [cli, "install", "--only-shell", "chromium"], { timeout: 600_000 });
}

function installPackage() {
  const asRoot = isRoot ? [] : ["sudo", "--non-interactive"];
  const aptGet = (args, options) => {
    const [command, ...rest] = [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", ...args];
    return succeeds(command, rest, options);
  };
  if (!aptGet(["--version"], { stdio: "ignore" })) return;
  console.error("The download gave no browser that starts. Installing Debian's Chromium.");
  aptGet(["update", "-qq"]);
  const install = (name) =>
    aptGet(["install", "-y", "-qq", "--no-install-recommends", name, "fonts-liberation"]);
  // Not every release packages the shell.
  if (!install(SHELL)) install("chromium");
}

/** Finds a browser or installs one. Without one it ends this process: the browser tests are never skipped. */
export function ensureBrowser() {
  for (const provide of [() => {}, download, installPackage]) {
    provide();
    const browser = findBrowser();
    if (browser) return browser;
  }
  console.error("The browser tests need Chrome or Chromium. Install either, or set CHROME_PATH to one.");
  process.exit(1);
}
