import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Invocation } from "@pi-compact-kit/core/ui";
import { drawReport, drawTitle } from "./draw.ts";
import { openPanel } from "./panel.ts";
import { readReport } from "./report.ts";

const PLAIN_WIDTH = 80;

export async function showMap(pi: ExtensionAPI, { ctx, screen, signal }: Invocation): Promise<void> {
  const report = await readReport(pi, ctx);
  const title = drawTitle(report);
  // Over RPC `hasUI` is true as well, but a custom component is never drawn.
  if (ctx.mode === "tui") {
    return openPanel(pi, ctx, { title, signal, draw: (width, paint) => drawReport(report, width, paint) });
  }
  const lines = drawReport(report, PLAIN_WIDTH, (_color, text) => text);
  return screen.say([title, ...lines].map((line) => line.trimEnd()).join("\n"));
}
