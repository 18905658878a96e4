import { useEffect, useState } from "react";

/** The value, once it has stopped changing. */
export function useDebounced<Value>(value: Value, milliseconds = 200) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}
