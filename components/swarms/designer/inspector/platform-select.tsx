import { EvidenceBadge } from "@/components/swarms/bundles/evidence-badge";
import { Select } from "@/components/ui/input";
import { CAPABILITIES } from "@/lib/swarms/platforms";
import { PLATFORMS, type Platform } from "@/lib/swarms/schema";
import { useDesign } from "../design-context";

export function PlatformSelect() {
  const { platform, setPlatform } = useDesign();
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <Select
        aria-label="Platform"
        className="w-44"
        value={platform}
        onChange={({ target }) => setPlatform(target.value as Platform)}
      >
        {PLATFORMS.map((option) => (
          <option key={option} value={option}>
            {CAPABILITIES[option].title}
          </option>
        ))}
      </Select>
      <EvidenceBadge platform={platform} className="text-xs text-muted" />
    </div>
  );
}
