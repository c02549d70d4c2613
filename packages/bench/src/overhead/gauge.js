/**
 * Node loads this into Pi ahead of Pi's own code. At exit it writes what `Gauge` in setup.ts describes.
 * It is neither an extension nor TypeScript, since plain Pi must not pay for loading one.
 */
import { subscribe } from "node:diagnostics_channel";
import { readFileSync, writeFileSync } from "node:fs";

const TICK_MS = 5;
const texts = JSON.parse(process.env.GAUGE_TEXTS ?? "[]");
const gauge = { drawn: [], pauses: [], cpuAtRequests: [] };

const write = process.stdout.write.bind(process.stdout);
process.stdout.write = (...args) => {
  const output = `${args[0]}`;
  // Pi sets the window title once input and extensions are wired up.
  if (output.startsWith("\x1b]0;")) gauge.titleMs ??= performance.now();
  for (const text of texts) if (output.includes(text)) gauge.drawn.push({ text, at: Date.now() });
  return write(...args);
};

let tickedAt = Date.now();
const tick = () => {
  const now = Date.now();
  if (now - tickedAt > 2 * TICK_MS) gauge.pauses.push({ from: tickedAt, to: now });
  tickedAt = now;
};
if (texts.length > 0) setInterval(tick, TICK_MS).unref();

subscribe("undici:request:create", () => {
  const { user, system } = process.threadCpuUsage();
  gauge.cpuAtRequests.push((user + system) / 1000);
});

process.on("exit", () => {
  // On Linux, maxRSS starts from that of the parent process.
  const kilobytes =
    process.platform === "linux"
      ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1])
      : process.resourceUsage().maxRSS;
  writeFileSync("gauge.json", JSON.stringify({ ...gauge, peakMb: (kilobytes * 1024) / 1e6 }));
});
