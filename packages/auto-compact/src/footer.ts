import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { formatTokens } from "@pi-compact-kit/core/host";
import type { Policy } from "./policy.ts";

const HOLDS = {
  "pi-disabled": "off",
  off: "off",
  excluded: "excluded",
  cooldown: "paused",
  "no-window": "left to Pi",
  "small-window": "left to Pi",
};

export function showFooter(ctx: ExtensionContext, { threshold, hold }: Policy): void {
  const text = hold ? HOLDS[hold.reason] : `at ${formatTokens(threshold.tokens)}`;
  ctx.ui.setStatus("compact-kit:auto-compact", `auto-compact ${text}`);
}
