/** The replay's end inside Pi, the same on every side: recorded tools, the recording's clock, and a sign of rest. */
import { subscribe } from "node:diagnostics_channel";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { useRecordedTime } from "./recorded-time.ts";
import { registerRecordedTools } from "./recorded-tools.ts";
import { decode, encode, type Order } from "./wire.ts";

export default function replay(pi: ExtensionAPI): void {
  const deliver = registerRecordedTools(pi, JSON.parse(process.env.REPLAY_TOOLS ?? "[]"));
  const traffic = watchRequests();
  const time = useRecordedTime();

  pi.on("session_start", () => {
    const socket = connect({ host: "127.0.0.1", port: Number(process.env.REPLAY_PORT), noDelay: true }).unref();
    createInterface(socket).on("line", async (line) => {
      const order = decode<Order>(line);
      time.moveTo(order.now);
      order.results?.forEach(deliver);
      if (order.note)
        pi.sendMessage({ customType: "recorded", content: order.note, display: true }, { triggerTurn: false });
      await rest();
      const { user, system } = process.threadCpuUsage();
      socket.write(encode({ cpuMs: (user + system) / 1000, ...traffic(), timerAt: time.nextTimerAt() }));
    });
  });
}

/** Resolves when nothing is left but timers and open connections. */
async function rest(): Promise<void> {
  const busy = (resource: string) => /Req|WriteWrap|ConnectWrap|Immediate/.test(resource);
  for (;;) {
    await setImmediate();
    if (process.stdout.writableLength === 0 && !process.getActiveResourcesInfo().some(busy)) return;
    await setTimeout(1);
  }
}

function watchRequests() {
  const open = new Set<unknown>();
  let requests = 0;
  const requestOf = (message: unknown) => (message as { request: unknown }).request;
  subscribe("undici:request:create", (message) => {
    requests++;
    open.add(requestOf(message));
  });
  for (const end of ["trailers", "error"])
    subscribe(`undici:request:${end}`, (message) => open.delete(requestOf(message)));
  return () => ({ requests, open: open.size });
}
