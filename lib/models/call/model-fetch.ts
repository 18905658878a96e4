import { fetch as undiciFetch, type Dispatcher, type RequestInit } from "undici";
import { dispatcher } from "@/lib/core/outgoing/dispatchers";
import { untilTick } from "@/lib/core/tick";
import { StallTimer } from "./stall-timer";

/** Node's own fetch gives up after five silent minutes, which a local model can take to read a prompt. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };
/** So many bytes do not wait for the tick. */
const PLENTY = 16_384;

/** How providers are called. It follows no redirect, which would carry the key to another address. */
export const modelFetch = ((url: string, init: RequestInit = {}) => {
  const stall = init.signal ? StallTimer.of(init.signal) : undefined;
  const own = dispatcher.compose(
    (dispatch) => (request, handler) => dispatch({ ...request, ...PATIENT }, inTicks(handler, stall)),
  );
  return undiciFetch(url, { ...init, dispatcher: own, redirect: "manual" });
}) as unknown as typeof fetch;

/** Passes a response's bytes on once in a tick, and the last ones at once. The stall timer hears of each as it comes. */
function inTicks(next: Dispatcher.DispatchHandlers, stall?: StallTimer): Dispatcher.DispatchHandlers {
  const held: Buffer[] = [];
  let size = 0;
  let isReply = false;
  /** False once the reader lags. It resumes the response when it has read what it was given. */
  let isWanted = true;

  function passOn(): void {
    size = 0;
    if (held.length) isWanted = next.onData?.(Buffer.concat(held.splice(0))) !== false;
  }

  return {
    onConnect: (abort) => next.onConnect?.(abort),
    onHeaders(status, ...rest) {
      isReply = status < 300;
      stall?.heardHeaders();
      return next.onHeaders?.(status, ...rest) ?? true;
    },
    onData(bytes) {
      if (isReply) stall?.heardReply();
      if (held.push(bytes) === 1) void untilTick().then(passOn);
      if ((size += bytes.length) >= PLENTY || !isWanted) passOn();
      return isWanted;
    },
    onComplete(trailers) {
      passOn();
      next.onComplete?.(trailers);
    },
    onError(error) {
      passOn();
      // An error discards what has not been read yet, and that may say why the server hung up.
      setImmediate(() => next.onError?.(error));
    },
  };
}
