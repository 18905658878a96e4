import { expect } from "vitest";

type Read<T> = () => Promise<{ status: string } & T>;

/** Waits until `shown` has this status, and returns it. Polling that itself would slow the work, so `stored` goes first. */
export async function untilStatus<T>(
  status: string,
  stored: () => Promise<{ status: string } | null>,
  shown: Read<T>,
) {
  let last!: T;
  const read = async () => {
    const row = await stored();
    return row?.status === status ? (last = await shown()).status : row?.status;
  };
  await expect.poll(read, { interval: 25 }).toBe(status);
  return last;
}
