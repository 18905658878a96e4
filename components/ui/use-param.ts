import { useParams } from "next/navigation";

/** A segment of the page's address, decoded; "" where the page has none. A catch-all's are joined by slashes. */
export function useParam(name: string): string {
  return [useParams()[name] ?? []].flat().map(decodeURIComponent).join("/");
}
