import { afterEach, expect, test, vi } from "vitest";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { addPerson, tokenIn } from "@/lib/testing/people";
import { findInvitation } from "./accept-invitation";
import { createInvitation, createPasswordReset, createToken, getMe, revokeToken } from "./contracts";
import { findUserToReset } from "./passwords";

useDatabase();
afterEach(() => void vi.useRealTimers());

/** A token made in the browser, two more made one by the other, and the links that the last one made. */
async function chainOf(name, days) {
  const person = await addPerson(name, "owner");
  const forEver = { scope: "full", days: null };
  const apart = await person.call(createToken, { name: "apart", ...forEver });
  const first = await person.call(createToken, { name: "first", scope: "full", days });
  const second = await restClient(first.token).call(createToken, { name: "second", ...forEver });
  const third = await restClient(second.token).call(createToken, { name: "third", ...forEver });
  const api = restClient(third.token);
  const invitation = await api.call(createInvitation, { email: `guest-${person.email}`, role: "owner" });
  const reset = await api.call(createPasswordReset, { email: person.email });
  const works = ({ token }) =>
    restClient(token)
      .call(getMe, {})
      .catch(() => null);
  async function working() {
    const ways = {
      apart: await works(apart),
      first: await works(first),
      second: await works(second),
      third: await works(third),
      invitation: await findInvitation({ token: tokenIn(invitation) }),
      reset: await findUserToReset(tokenIn(reset)),
    };
    return Object.keys(ways).filter((way) => ways[way]);
  }
  expect(await working()).toHaveLength(6);
  return { person, first, second, third, working };
}

test("revoking a token ends all that it made, down the chain, and nothing else", async () => {
  const { person, second, third, working } = await chainOf("Rae", null);
  expect(third.parent).toEqual({ id: second.id, name: "second" });
  await person.call(revokeToken, { id: second.id });
  expect(await working()).toEqual(["apart", "first"]);
});

test("what a token made expires no later than it does", async () => {
  const { first, third, working } = await chainOf("Eve", 1);
  expect(third.expiresAt).toBe(first.expiresAt);
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(first.expiresAt) });
  expect(await working()).toEqual(["apart"]);
});
