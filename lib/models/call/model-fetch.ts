import { fetch as undiciFetch, type RequestInit } from "undici";
import { dispatcher } from "@/lib/core/outgoing/dispatchers";
import { StallTimer } from "./stall-timer";

/** Node's own fetch gives up after five silent minutes, which a local model can take to read a prompt. */
const patient = dispatcher.compose(
  (dispatch) => (request, handler) => dispatch({ ...request, headersTimeout: 0, bodyTimeout: 0 }, handler),
);

/** How providers are called. It follows no redirect, which would carry the key to another address. */
export const modelFetch = (async (url: string, init: RequestInit = {}) => {
  const sent = undiciFetch(url, { ...init, dispatcher: patient, redirect: "manual" });
  const response = (await sent) as unknown as Response;
  return (init.signal && StallTimer.of(init.signal)?.watching(response)) ?? response;
}) as unknown as typeof fetch;
