import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { formatTokens, plainText } from "../../host/index.ts";
import type { SummaryProgress } from "../../summarizer/types.ts";
import { countTokens } from "../../transcript/text.ts";
import type { View } from "../when/decision.ts";
import { describeFooter } from "../when/describe.ts";

const PROGRESS_MS = 500;

/** The two items in Pi's footer. Each is sent only when it changes. */
export function createFooter() {
  const shown = new Map<string, string | undefined>();
  let progress: { status: string; at: number } | undefined;

  const set = (ctx: ExtensionContext, key: string, text: string | undefined) => {
    if (shown.get(key) !== text) ctx.ui.setStatus(`compact-kit:${key}`, text);
    shown.set(key, text);
  };
  // Pi runs the statuses of all extensions together on one line.
  const setNarrative = (ctx: ExtensionContext, text?: string) => set(ctx, "summary", text && `[${plainText(text)}]`);
  const endProgress = (ctx: ExtensionContext, narrative?: string) => {
    progress = undefined;
    setNarrative(ctx, narrative);
  };

  return {
    endProgress,

    show(ctx: ExtensionContext, view: View): void {
      const { policy, narrative } = describeFooter(view);
      set(ctx, "auto-compact", policy);
      if (!view.state.writing || !progress) endProgress(ctx, narrative);
    },

    showProgress(ctx: ExtensionContext, label: string, { status, text }: SummaryProgress): void {
      if (status === progress?.status && Date.now() - progress.at < PROGRESS_MS) return;
      progress = { status, at: Date.now() };
      const length = text && ` · ${formatTokens(countTokens(text))} tokens`;
      setNarrative(ctx, `${label}${length} · ${status}`);
    },
  };
}
