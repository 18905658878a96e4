/** "1 March 2027", which no reader takes for 3 January. What is not a whole date stays as written. */
export function formatDay(written: string) {
  const day = /^\d{4}-\d\d-\d\d(?=$|T)/.exec(written)?.[0];
  if (!day || !new Date(day).toJSON()?.startsWith(day)) return written;
  return new Date(day).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}
