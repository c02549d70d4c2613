import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createSandbox } from "@pi-compact-kit/testkit";
import type { Side } from "./sides.ts";
import { decode, encode, type Order, type Rest } from "./wire.ts";

export type Stage = Awaited<ReturnType<typeof openStage>>;

export const PRICES = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };

const EXTENSION = fileURLToPath(new URL("./extension.ts", import.meta.url));
// With no tool, command or skill of its own, Pi has nothing that could run what a recording says.
const DISARMED = [
  "--no-builtin-tools",
  "--no-extensions",
  "--no-skills",
  "--no-prompt-templates",
  "--no-context-files",
];

/** Starts the real Pi for one side, with a line to the replay's extension inside it. */
export async function openStage({ extensions, threshold }: Side, window: number, tools: string[]) {
  const server = createServer({ noDelay: true }).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  const connection = once(server, "connection");
  const box = await createSandbox({
    models: [{ id: "main", contextWindow: window, cost: PRICES }],
    extensions: [...extensions, EXTENSION],
    agentFiles: threshold ? { "compact-kit.json": { autoCompact: { threshold } } } : {},
    env: { REPLAY_PORT: `${(server.address() as AddressInfo).port}`, REPLAY_TOOLS: JSON.stringify(tools) },
    keepBodies: false,
    timeoutMs: 120_000,
  });
  const close = () => box.dispose().finally(() => server.close());

  try {
    const pi = await box.rpc({ args: DISARMED });
    const [socket] = (await connection) as [Socket];
    const answers = createInterface(socket)[Symbol.asyncIterator]();
    const send = async (order: Order) => {
      socket.write(encode(order));
      const { value, done } = await answers.next();
      if (done) throw new Error(`Pi exited during the replay. ${pi.stderr}`);
      return decode<Rest>(value);
    };
    return { pi, model: box.model, send, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}
