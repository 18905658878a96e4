import { messageOf } from "@/lib/core/errors";
import { findProviders, requireModel } from "@/lib/models/find-providers";
import { modelsOf, profileOf } from "@/lib/models/model-profile";
import { providerLabel } from "@/lib/models/presets";
import type { Runner } from "../runner";

export const modelApi: Runner = {
  id: "",
  converses: true,
  admit: async (_, model) => void (await requireModel(model)),
  profile: profileOf,
  offers: async () =>
    Promise.all(
      (await findProviders()).map(async (provider) => {
        const offer = { id: provider.id, label: providerLabel(provider.id), models: [], problem: null };
        return modelsOf(provider).then(
          (models) => ({ ...offer, models: models.map(({ name }) => name) }),
          (error: unknown) => ({ ...offer, problem: messageOf(error) }),
        );
      }),
    ),
  // Loaded on first use: only a worker needs the SDKs.
  run: async (call) => (await import("./call-model")).callModel(call),
};
