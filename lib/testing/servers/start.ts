import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { promisify } from "node:util";
import { vi } from "vitest";
import { binaryOf } from "./install";
import { GO_TEMPLATE, tinyModel } from "./tiny-model";

async function freePort(): Promise<number> {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as net.AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Runs a server with only the environment given, and waits until `health` answers. */
async function serve(binary: string, args: string[], env: Record<string, string>, health: string) {
  const child = spawn(binary, args, { env: env as NodeJS.ProcessEnv, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.on("data", (text: Buffer) => (log += text.toString()));
  const stop = async () => void (child.kill(), await exited);
  const isUp = () =>
    fetch(health).then(
      ({ ok }) => ok,
      () => false,
    );
  await vi.waitUntil(isUp, { timeout: 60_000, interval: 100 }).catch(async () => {
    await stop();
    throw new Error(`${path.basename(binary)} did not start:\n${log}`);
  });
  return { stop, log: () => log };
}

/** Ollama on loopback, with the model `tiny` and its default settings. It keeps everything in `folder`. */
export async function startOllama(folder: string) {
  const url = `http://127.0.0.1:${await freePort()}`;
  const env = { HOME: folder, OLLAMA_HOST: url, OLLAMA_NO_CLOUD: "1" };
  const modelfile = path.join(folder, "Modelfile");
  fs.writeFileSync(path.join(folder, "ollama.gguf"), tinyModel());
  fs.writeFileSync(modelfile, `FROM ./ollama.gguf\nTEMPLATE """${GO_TEMPLATE}"""\nPARAMETER num_thread 1\n`);
  const server = await serve(binaryOf("ollama"), ["serve"], env, `${url}/api/version`);
  await promisify(execFile)(binaryOf("ollama"), ["create", "tiny", "--file", modelfile], {
    env: { ...env, NODE_ENV: "test" },
  }).catch((error: unknown) => server.stop().then(() => Promise.reject(error)));
  return { url, ...server };
}

/** llama.cpp's server on loopback, with the model `tiny` in a window of this size. */
export async function startLlamaCpp(folder: string, window: number) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const model = path.join(folder, "llama.gguf");
  fs.writeFileSync(model, tinyModel());
  const options = { model, alias: "tiny", host: "127.0.0.1", port, "ctx-size": window, threads: 1 };
  const args = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  return {
    url,
    ...(await serve(binaryOf("llama-server"), [...args, "--offline"], { HOME: folder }, `${url}/health`)),
  };
}
