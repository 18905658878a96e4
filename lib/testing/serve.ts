import { afterAll, onTestFinished, TestRunner } from "vitest";
import { serveLoopback, type Handler } from "./loopback";

/** A server on loopback until the test ends or, at a file's top level, until the file does. */
export async function serve(handler?: Handler) {
  const served = await serveLoopback(handler);
  (TestRunner.getCurrentTest() ? onTestFinished : afterAll)(served.close);
  return served;
}
