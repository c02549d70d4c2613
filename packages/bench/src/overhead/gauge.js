/**
 * Node loads this into Pi ahead of Pi's own code. At exit it writes when the terminal UI was ready, when it first drew
 * the text in GAUGE_TEXT, and the peak memory.
 * It is neither an extension nor TypeScript, since plain Pi must not pay for loading one.
 */
import { readFileSync, writeFileSync } from "node:fs";

const write = process.stdout.write.bind(process.stdout);
const { GAUGE_TEXT } = process.env;
let titleMs;
let drawnAt;

// Pi sets the window title once input and extensions are wired up.
process.stdout.write = (...args) => {
  if (typeof args[0] === "string" && args[0].startsWith("\x1b]0;")) titleMs ??= performance.now();
  if (GAUGE_TEXT && `${args[0]}`.includes(GAUGE_TEXT)) drawnAt ??= Date.now();
  return write(...args);
};

process.on("exit", () => {
  // On Linux, maxRSS starts from that of the parent process.
  const kilobytes =
    process.platform === "linux"
      ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1])
      : process.resourceUsage().maxRSS;
  writeFileSync("gauge.json", JSON.stringify({ titleMs, drawnAt, peakMb: (kilobytes * 1024) / 1e6 }));
});
