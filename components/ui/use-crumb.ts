import { createContext, use, useEffect } from "react";

export const SetCrumbContext = createContext<(label: string | undefined) => void>(() => {});

/** Names this page in the breadcrumbs and the browser's tab, where its address holds only an id. */
export function useCrumb(label: string | undefined) {
  const setCrumb = use(SetCrumbContext);
  useEffect(() => {
    setCrumb(label);
    return () => setCrumb(undefined);
  }, [label, setCrumb]);
}
