import { expect, test } from "vitest";
import { addressesIn, webAddress } from "./address";

test.each([
  ["See HTTP://Wiki.test:80/a#part and more", ["http://wiki.test/a"]],
  ["[http://a.test/](http://b.test/c_(d))", ["http://a.test/", "http://b.test/c_(d)"]],
  ["|http://a.test/?q[]=1&b=2|<http://[::1]:8/>|", ["http://a.test/?q[]=1&b=2", "http://[::1]:8/"]],
  ["(at `http://a.test/é`)", ["http://a.test/%C3%A9"]],
  ["Read http://a.test/Inc.", ["http://a.test/Inc", "http://a.test/Inc."]],
  ["ftp://a.test/ and http:// alone", []],
])("finds the addresses in %s", (text, addresses) => expect(addressesIn(text)).toEqual(addresses));

test("only http and https are web addresses", () => {
  expect(["file:///a", "a.test", "https://a.test"].map(webAddress)).toEqual([null, null, "https://a.test/"]);
});
