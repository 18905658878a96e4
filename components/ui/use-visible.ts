import { useSyncExternalStore } from "react";

function watch(onChange: () => void) {
  document.addEventListener("visibilitychange", onChange);
  return () => document.removeEventListener("visibilitychange", onChange);
}

/** Whether this tab is in view. Over HTTP/1.1 a browser opens six connections to a host, so hidden tabs end their streams. */
export const useVisible = () =>
  useSyncExternalStore(
    watch,
    () => !document.hidden,
    () => false,
  );
