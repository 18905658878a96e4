/** `crypto.randomUUID` is missing on a board that is reached over plain HTTP. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
