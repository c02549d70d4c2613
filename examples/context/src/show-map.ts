import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Invocation } from "@pi-compact-kit/core/ui";
import { drawReport, drawTitle } from "./draw.ts";
import { readReport } from "./report.ts";

export async function showMap(pi: ExtensionAPI, { ctx, screen }: Invocation): Promise<void> {
  const report = await readReport(pi, ctx);
  return screen.draw(drawTitle(report), (width, paint) => drawReport(report, width, paint));
}
