import type { LanguageModelMiddleware } from "ai";

/**
 * The SDK sends every piece of text through a dozen streams, which at a thousand pieces a second takes a whole
 * core. Here a piece goes straight to `show` whenever that cannot overtake anything, and the SDK, which needs
 * the text for the next tool step, later gets all such pieces as one.
 */
export function textShortcut(show: (text: string) => void) {
  /** Characters inside the SDK that have not been shown, and those before them that have. */
  let unshown = 0;
  let shown = 0;

  const middleware: LanguageModelMiddleware = {
    specificationVersion: "v3",
    async wrapStream({ doStream }) {
      const { stream, ...rest } = await doStream();
      let held: { type: "text-delta"; id: string; delta: string } | undefined;
      const release = (controller: TransformStreamDefaultController) => {
        if (held?.delta) controller.enqueue(held);
        held = undefined;
      };
      return {
        ...rest,
        stream: stream.pipeThrough(
          new TransformStream({
            transform(part, controller) {
              if (part.type === "text-delta" && part.id === held?.id && !unshown && !part.providerMetadata) {
                held.delta += part.delta;
                shown += part.delta.length;
                return show(part.delta);
              }
              release(controller);
              controller.enqueue(part);
              if (part.type !== "text-delta" || !part.delta) return;
              unshown += part.delta.length;
              held = { type: "text-delta", id: part.id, delta: "" };
            },
            flush: release,
          }),
        ),
      };
    },
  };

  /** For each piece that comes out of the SDK. */
  function arrived(text: string): void {
    const fresh = text.slice(shown);
    shown -= text.length - fresh.length;
    unshown -= fresh.length;
    show(fresh);
  }

  return { middleware, arrived };
}
