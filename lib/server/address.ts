import { once } from "node:events";
import net from "node:net";
import { AppError, messageOf } from "@/lib/core/errors";

export interface Address {
  host: string;
  port: number;
}

export async function listen(server: net.Server, { host, port }: Address): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE")
      throw new AppError(
        "conflict",
        `Port ${port} is in use. Stop what has it, or choose another with --port.`,
      );
    if (code === "EACCES")
      throw new AppError("forbidden", `You may not listen on port ${port}. Choose another with --port.`);
    throw new AppError("invalid", `Cannot listen on ${host} (${messageOf(error)}). Check --host.`);
  }
}

/** Refuses an address that cannot be had before anything slow is started, and turns port 0 into a free one. */
export async function tryAddress(address: Address): Promise<Address> {
  const probe = net.createServer((socket) => socket.destroy());
  await listen(probe, address);
  const { port } = probe.address() as net.AddressInfo;
  await once(probe.close(), "close");
  return { ...address, port };
}

/** Where a browser on this machine finds the server. */
export function localUrl({ host, port }: Address): string {
  if (host === "0.0.0.0" || host === "::") return `http://127.0.0.1:${port}`;
  return `http://${net.isIPv6(host) ? `[${host}]` : host}:${port}`;
}
