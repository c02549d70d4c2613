import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { errorText } from "@pi-compact-kit/core/host";
import type { HttpError } from "@pi-compact-kit/testkit";
import { UserError } from "../user-error.ts";

export interface Llama extends AsyncDisposable {
  /** Has the server read a chat request, and write one token. */
  read(body: unknown): Promise<{ read: number; cached: number } | HttpError>;
}

/** One slot, and no copies of earlier prompts in RAM, as on a machine that the model fills. */
const FLAGS = ["--host", "127.0.0.1", "-np", "1", "--jinja", "--offline", "--cache-ram", "0"];

export async function startLlama(server: string, model: string, window: number): Promise<Llama> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const args = [...FLAGS, "--port", `${port}`, "-m", model, "-c", `${window}`];
  const child = spawn(server, args, { stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.on("data", (chunk) => {
    log = (log + chunk).slice(-1000);
  });
  await once(child, "spawn").catch((error) => {
    throw new UserError(`Cannot start ${server}: ${errorText(error)}`);
  });
  let running = true;
  const closed = once(child, "close").then(() => {
    running = false;
  });
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (!running) throw new UserError(`${server} stopped before it had loaded ${model}:\n${log}`);
    await sleep(100);
  }

  let free: Promise<unknown> = Promise.resolve();
  const send = async (body: unknown) => {
    const oneToken = { stream: false, stream_options: undefined, max_tokens: 1, max_completion_tokens: undefined };
    const response = await fetch(`${url}/v1/chat/completions`, {
      method: "POST",
      body: JSON.stringify({ ...(body as object), ...oneToken }),
    });
    const { timings, error } = (await response.json()) as {
      timings: { prompt_n: number; cache_n: number };
      error?: { message: string };
    };
    return error ? { status: response.status, ...error } : { read: timings.prompt_n, cached: timings.cache_n };
  };
  return {
    // A request that Pi drops is still read to its end, so that the counts do not depend on the machine's speed.
    read: (body) => {
      const answer = free.then(() => send(body));
      free = answer.catch(() => {});
      return answer;
    },
    async [Symbol.asyncDispose]() {
      child.kill();
      await closed;
    },
  };
}

async function freePort(): Promise<number> {
  await using probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  return (probe.address() as AddressInfo).port;
}
