import { expect, test } from "vitest";
import { hasHiddenSecret, hideSecretsOf, withoutSecrets } from "./hide-secrets";

test.each([
  ["https://me:p@ss@a.test/b", "https://a.test/b"],
  ["https://sometoken@a.test/b", "https://a.test/b"],
  ["https://a.test/?q=1&api_key=x", "https://a.test/?q=1&api_key=HIDDEN"],
  ["https://a.test/?X-Amz-Signature=ab&X-Amz-Date=1", "https://a.test/?X-Amz-Signature=HIDDEN&X-Amz-Date=1"],
  ["https://a.test/b;jsessionid=1A?sig=x", "https://a.test/b;jsessionid=HIDDEN?sig=HIDDEN"],
  ["https://a.test/?key=0123456789abcdef", "https://a.test/?key=HIDDEN"],
  ["https://a.test/eyJhbGciOiJI.eyJzdWIiOiIx.abc/b", "https://a.test/HIDDEN/b"],
])("%s is stored as %s", (address, stored) => expect(withoutSecrets(address)).toBe(stored));

test.each(["https://a.test/?key=SHOP-12&author=me&design=1", "https://a.test/@me/token?bypass=1"])(
  "%s has no secret",
  (address) => {
    expect(withoutSecrets(address)).toBe(address);
    expect(hasHiddenSecret(address)).toBe(false);
  },
);

test("a short secret is hidden in a page's links, and its figures stay", () => {
  expect(hideSecretsOf("https://a.test/?pw=2020", "In 2020 [more](https://a.test/2?pw=2020)")).toBe(
    "In 2020 [more](https://a.test/2?pw=HIDDEN)",
  );
});
