import { chromium, type BrowserContext, type FullProject } from "@playwright/test";

/**
 * Chromium caches only what it has compiled when a script first runs, which of our modules is nothing. This has it
 * compile every function at once, unless it streams the script.
 */
const CACHE_WHOLE_SCRIPTS = "v8CacheOptions=4";
/** Playwright's own Blink settings, which ours replace. */
const WITH_MOUSE = "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4";

/**
 * A browser that keeps the app's scripts, compiled, from test to test. Playwright's own contexts are incognito, and
 * compile them again for every page.
 */
export async function launchCachingBrowser(baseURL: string, { launchOptions, ...use }: FullProject["use"]) {
  const args = launchOptions?.args?.map((arg) => arg.replace("--js-flags=", "$&--no-script-streaming "));
  args?.push(`--blink-settings=${WITH_MOUSE},${CACHE_WHOLE_SCRIPTS}`);
  const options = { ...launchOptions, ...use.contextOptions, viewport: use.viewport, args, baseURL };
  const context = await chromium.launchPersistentContext("", options);
  context.setDefaultTimeout(use.actionTimeout ?? 0);
  return context;
}

/** Leaves nothing of a test but the cached scripts. The blank first tab stays, or the browser would quit. */
export async function emptyBrowser(context: BrowserContext, origin: string): Promise<void> {
  const [blank, ...tabs] = context.pages();
  await Promise.all(tabs.map((tab) => tab.close()));
  for (const event of ["console", "weberror", "page", "request", "response"])
    context.removeAllListeners(event);
  await context.unrouteAll({ behavior: "ignoreErrors" });
  await context.setOffline(false);
  await context.clearPermissions();
  await context.clearCookies();
  const session = await context.newCDPSession(blank!);
  await session.send("Storage.clearDataForOrigin", { origin, storageTypes: "local_storage,indexeddb" });
  await session.detach();
}
