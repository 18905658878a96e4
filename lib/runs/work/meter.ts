import { costOf, type ModelProfile, type Usage } from "@/lib/models/call/types";
import type { Spent } from "../machine/spent";
import { spendOf } from "../view";

/** Adds up the calls of one attempt. */
export class Meter {
  private readonly calls: Spent[] = [];

  constructor(private readonly profile: ModelProfile) {}

  add(usage: Usage, cost?: number): void {
    this.calls.push({ usage, cost: cost ?? costOf(usage, this.profile) });
  }

  get spent(): Spent {
    return this.calls.length ? spendOf(this.calls) : { usage: null, cost: null };
  }
}
