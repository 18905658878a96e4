import { useQuery } from "@tanstack/react-query";
import { useTheme } from "next-themes";
import { CodeBlock } from "@/components/ui/code-block";
import { Skeleton } from "@/components/ui/skeleton";

let drawn = 0;

async function draw(code: string, dark: boolean) {
  const { default: mermaid } = await import("mermaid");
  const token = (name: string) =>
    getComputedStyle(document.documentElement).getPropertyValue(`--color-${name}`);
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    theme: "base",
    flowchart: { minNodeWidth: 40, rankSpacing: 30 },
    fontFamily: "system-ui, sans-serif",
    themeVariables: {
      darkMode: dark,
      fontSize: "13px",
      background: token("surface"),
      primaryColor: token("subtle"),
      primaryTextColor: token("fg"),
      primaryBorderColor: token("line-strong"),
      secondaryColor: token("hover"),
      tertiaryColor: token("surface"),
      lineColor: token("faint"),
    },
  });
  const { svg } = await mermaid.render(`diagram-${drawn++}`, code);
  const image = new DOMParser().parseFromString(svg, "text/html").querySelector("svg");
  if (!image) throw new Error("It has nothing to draw.");
  const address = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(image))}`;
  return { address, width: image.viewBox.baseVal.width };
}

/** Shown as an image, so that neither its styles nor its links can reach the page. */
export function Diagram({ code }: { code: string }) {
  const dark = useTheme().resolvedTheme === "dark";
  const { data, error } = useQuery({
    queryKey: ["diagram", code, dark],
    queryFn: () => draw(code, dark),
    staleTime: "static",
    retry: false,
  });
  if (error)
    return (
      <>
        <CodeBlock code={code} />
        <div className="mt-1 text-xs text-faint">
          This diagram could not be drawn. {error.message.split("\n")[0]}
        </div>
      </>
    );
  if (!data) return <Skeleton className="h-40 rounded-lg" />;
  return (
    <div tabIndex={0} className="overflow-x-auto rounded-lg border p-4">
      <img
        src={data.address}
        alt={`Diagram: ${code}`}
        width={data.width}
        style={{ minWidth: data.width * 0.7 }}
        className="mx-auto"
      />
    </div>
  );
}
