import { expect, test } from "vitest";
import { openedAddresses } from "./opened-addresses";

const call = (tool, url, failed = false) => ({
  tool,
  input: JSON.stringify({ url }),
  endedAt: "then",
  failed,
});

test("an address is opened by a fetch of that very address, and not of a longer one or by a search", () => {
  const calls = [
    call("fetch_page", "http://a.test/paper/2#top"),
    call("fetch_page", "http://a.test/paper", true),
    call("search_web", "http://a.test/searched"),
    call("wiki__open", "http://wiki.test"),
  ];
  expect([...openedAddresses(calls)]).toEqual(["http://a.test/paper/2", "http://wiki.test/"]);
});
