/** File contents travel through the JSON API in base64, so that every byte survives. Works in browsers too. */
export function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 0x4000)
    binary += String.fromCharCode.apply(null, bytes.subarray(at, at + 0x4000) as unknown as number[]);
  return btoa(binary);
}
