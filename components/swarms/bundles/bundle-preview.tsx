import { useDeferredValue } from "react";
import type { Problem } from "@/lib/swarms/problems/rule";
import type { Platform, Swarm } from "@/lib/swarms/schema";
import { BundleFiles } from "./bundle-files";
import { Refusal } from "./refusal";
import { useBundle } from "./use-bundle";

interface BundlePreviewProps {
  swarm: Swarm;
  platform: Platform;
  /** The stage whose file is shown first. */
  stage: string;
  onFix?: (problem: Problem) => void;
}

/** The files that a swarm would export, following it as it is edited. */
export function BundlePreview({ swarm, platform, stage, onFix }: BundlePreviewProps) {
  const { bundle, errors } = useBundle(useDeferredValue(swarm), platform);
  return bundle ? (
    <BundleFiles key={stage} bundle={bundle} stage={stage} />
  ) : (
    <Refusal platform={platform} errors={errors} onFix={onFix} />
  );
}
