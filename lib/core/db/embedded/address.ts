const PREFIX = "postgresql://postgres@embedded/postgres?host=";

/** The driver takes the socket's folder from the parameter, so the host's name is only a label. */
export const bridgeUrl = (socketDir: string) => PREFIX + encodeURIComponent(socketDir);

export const isBridgeUrl = (url: string) => url.startsWith(PREFIX);
