/** A list of ticked values, after one has been ticked or cleared. */
export const toggled = <Value>(values: readonly Value[], value: Value, on: boolean): Value[] =>
  on ? [...values, value] : values.filter((other) => other !== value);
