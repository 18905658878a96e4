import type { wrapLanguageModel } from "ai";

/** A model as its provider's package offers it. The SDK exports these types only from a package below it. */
export type LanguageModel = ReturnType<typeof wrapLanguageModel>;

export type CallParams = Parameters<LanguageModel["doStream"]>[0];

type Stream = Awaited<ReturnType<LanguageModel["doStream"]>>["stream"];

export type StreamPart = Stream extends ReadableStream<infer Part> ? Part : never;

export type PartOf<Type extends StreamPart["type"]> = Extract<StreamPart, { type: Type }>;
