import { messageOf } from "@/lib/core/errors";
import { askModel } from "@/lib/models/ask-model";
import { admitModel, findProviders } from "@/lib/models/find-providers";
import { listingOf } from "@/lib/models/listings";
import { ownFigures, profileOf } from "@/lib/models/model-profile";
import { providerLabel } from "@/lib/models/presets";
import { hasOwnSearch } from "@/lib/models/call/own-search";
import type { Runner } from "../runner";

export const modelApi: Runner = {
  id: "",
  converses: true,
  resumes: true,
  hasBoardTools: true,
  admit: async (_, model) => void (await admitModel(model)),
  profile: profileOf,
  takesServices: true,
  async searches(model, { services, limited, steps }) {
    if (steps < 2) return [];
    const usesOwn = !services.includes("web") && !limited && hasOwnSearch(await admitModel(model));
    return usesOwn ? ["web", ...services] : services;
  },
  offers: async () =>
    Promise.all(
      (await findProviders()).map(async (provider) => {
        const { listed, problem } = await listingOf(provider).then(
          ({ models }) => ({ listed: models.map(({ name }) => name), problem: null }),
          (error: unknown) => ({ listed: [], problem: messageOf(error) }),
        );
        const models = [...new Set([...listed, ...(await ownFigures(provider.id)).keys()])];
        return { id: provider.id, label: providerLabel(provider.id), models, problem };
      }),
    ),
  ask: (question) => askModel({ ...question, mayBeEmpty: true }),
  // Loaded on first use: only a worker needs the SDKs.
  run: async (call) => (await import("./run-agent")).runAgent(call),
};
