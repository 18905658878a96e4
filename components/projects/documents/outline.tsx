import { useEffect, useState, type RefObject } from "react";
import { cn } from "@/components/ui/cn";

const PLACE = "w-52 shrink-0 max-xl:hidden print:hidden";

/** The headings of a rendered document, with the one being read marked. */
export function Outline({ of, version }: { of: RefObject<HTMLElement | null>; version: string }) {
  const [headings, setHeadings] = useState<{ id: string; text: string; nested: boolean }[]>([]);
  const [current, setCurrent] = useState<string>();

  useEffect(() => {
    const elements = [
      ...(of.current?.querySelectorAll<HTMLElement>("[data-depth='2'], [data-depth='3']") ?? []),
    ];
    const found = elements.map(({ id, textContent, dataset }) => ({
      id,
      text: textContent,
      nested: dataset.depth === "3",
    }));
    // An observer reports once as soon as it starts.
    const observer = new IntersectionObserver(
      () => {
        setHeadings(found);
        setCurrent(elements.findLast((element) => element.getBoundingClientRect().top < innerHeight / 3)?.id);
      },
      { rootMargin: "0px 0px -67% 0px" },
    );
    for (const element of elements) observer.observe(element);
    return () => {
      observer.disconnect();
      setHeadings([]);
    };
  }, [of, version]);

  // An empty outline keeps its space, or the text would reflow once the headings are found.
  if (headings.length < 3) return <div className={PLACE} />;
  return (
    <nav
      aria-label="Outline"
      className={cn(PLACE, "sticky top-4 max-h-[calc(100dvh-7rem)] overflow-y-auto text-xs")}
    >
      {headings.map(({ id, text, nested }, index) => (
        <a
          key={index}
          href={`#${id}`}
          title={text}
          aria-current={id === current ? "location" : undefined}
          className={cn(
            "block truncate border-l py-1 pl-3 text-muted -outline-offset-2 hover:text-fg aria-[current]:border-fg aria-[current]:text-fg",
            nested && "pl-6",
          )}
        >
          {text}
        </a>
      ))}
    </nav>
  );
}
