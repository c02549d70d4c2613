import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createSandbox } from "@pi-compact-kit/testkit";
import type { ReplayModel } from "./model.ts";
import type { Side } from "./sides.ts";
import { decode, encode, type Order, type Rest } from "./wire.ts";

export type Stage = Awaited<ReturnType<typeof openStage>>;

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
export async function openStage({ extensions, config, settings }: Side, model: ReplayModel, tools: string[]) {
  const server = createServer({ noDelay: true }).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  const connection = once(server, "connection");
  const time = { now: 0 };
  const box = await createSandbox({
    models: [model],
    now: () => time.now,
    // Pi's default warming. A request stays open for as long as it did in the recording, with no bytes in between.
    settings: { cacheWarming: "idle", httpIdleTimeoutMs: 0, ...settings },
    extensions: [...extensions, EXTENSION],
    agentFiles: config ? { "compact-kit.json": config } : {},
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
      time.now = order.now;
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
