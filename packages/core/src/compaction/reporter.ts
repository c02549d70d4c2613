import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { emit, type Trigger } from "../host/events.ts";
import { formatTokens, notify, plainText } from "../host/user-text.ts";
import type { SummaryProgress } from "../summarizer/types.ts";
import { countTokens } from "../transcript/text.ts";
import type { DraftState } from "./draft-state.ts";

export type Reporter = ReturnType<typeof createReporter>;

const PHASES = { none: undefined, writing: "drafting summary", ready: "summary ready", closed: undefined };
const PROGRESS_MS = 500;

/** What the user sees of a compaction while it is made: the footer, and each problem once. */
export function createReporter(pi: ExtensionAPI) {
  let phase: DraftState["phase"] = "none";
  let shown = { status: "", at: 0 };
  let failing = false;
  const warned = new Set<string>();

  return {
    /** With no phase, puts the draft's status back after a foreground summary. */
    showDraft(ctx: ExtensionContext, next: DraftState["phase"] = phase): void {
      phase = next;
      shown = { status: "", at: 0 };
      showStatus(ctx, PHASES[phase]);
    },

    showProgress(ctx: ExtensionContext, label: string, { status, text }: SummaryProgress): void {
      if (status === shown.status && Date.now() - shown.at < PROGRESS_MS) return;
      shown = { status, at: Date.now() };
      const length = text && ` · ${formatTokens(countTokens(text))} tokens`;
      showStatus(ctx, `${label}${length} · ${status}`);
    },

    /** The user's own `/compact` always gets an answer. Other attempts get one notice until a narrative is written. */
    failed(ctx: ExtensionContext, trigger: Trigger, cause: string): void {
      const { reported } = emit(pi, "summary-failed", { ctx, trigger, cause });
      if (trigger === "manual") notify(ctx, `No summary could be written, so nothing was compacted. ${cause}`, "error");
      else if (!reported && !failing) notify(ctx, `A summary could not be drafted. ${cause}`, "warning");
      failing = true;
    },

    fellBack(ctx: ExtensionContext, cause: string): void {
      const what = "No model could write a summary in time, so the earlier summary and the record stand in for it.";
      notify(ctx, `${what} The next summary will cover the gap. ${cause}`, "warning");
    },

    written(ctx: ExtensionContext, model: string, skipped: readonly string[]): void {
      failing = false;
      const news = skipped.filter((cause) => !warned.has(cause));
      for (const cause of news) warned.add(cause);
      if (news.length > 0)
        notify(ctx, `The summary was written by ${model}. Passed over ${news.join("; ")}`, "warning");
    },
  };
}

/** Pi runs the statuses of all extensions together on one line. */
function showStatus(ctx: ExtensionContext, text: string | undefined): void {
  ctx.ui.setStatus("compact-kit:summary", text && `[${plainText(text)}]`);
}
