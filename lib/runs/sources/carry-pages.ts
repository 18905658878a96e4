import { db } from "@/lib/core/db/client";
import type { Snapshot } from "../snapshot";
import { goesWith } from "./enter-pages";

/** Gives a fork the pages of the outputs that it carries over, under the numbers by which those cite them. */
export async function carryPages(from: string, to: string, { carried, material }: Snapshot): Promise<void> {
  const pages = await db().fetchedPage.findMany({ where: { runId: from } });
  if (!pages.length) return;
  const tests = carried.map(({ stage, text }) => goesWith(stage, text, material.task?.key ?? ""));
  const kept = pages.filter((page) => tests.some((goes) => goes(page)));
  await db().fetchedPage.createMany({
    data: kept.map((page) => ({ ...page, links: page.links ?? [], runId: to })),
  });
}
