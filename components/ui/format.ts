const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const dateTime = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });
const date = new Intl.DateTimeFormat("en", { dateStyle: "medium" });

/** 12.3K */
export const formatCompact = (value: number) => compact.format(value);

export function formatBytes(bytes: number) {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function formatDuration(milliseconds: number) {
  if (milliseconds < 9950) return `${(milliseconds / 1000).toFixed(1)}s`;
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** An amount under a cent keeps enough digits not to read as free. */
export const formatCost = (dollars: number) => `$${dollars.toFixed(dollars > 0 && dollars < 0.01 ? 4 : 2)}`;

export const formatDateTime = (time: string | Date) => dateTime.format(new Date(time));

export function formatRelative(time: string | Date, now: number) {
  const minutes = (now - new Date(time).getTime()) / 60_000;
  const distance = Math.abs(minutes);
  if (distance < 1) return "just now";
  if (distance >= 30 * 1440) return date.format(new Date(time));
  const [size, unit] = distance < 60 ? [1, "m"] : distance < 1440 ? [60, "h"] : [1440, "d"];
  const amount = `${Math.round(distance / size)}${unit}`;
  return minutes > 0 ? `${amount} ago` : `in ${amount}`;
}
