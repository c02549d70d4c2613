import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { currentNarrative, currentSummary } from "../../transcript/current-summary.ts";
import { isCorrection, summaryRevision } from "../../transcript/stored.ts";
import { narrativeOf } from "../../transcript/summary-format.ts";
import { element } from "../record/format.ts";
import { finishedDraft } from "../stored/draft.ts";
import { withoutHidden } from "./unquote.ts";

const ASK =
  "The user wrote these lines into an earlier account, to correct it. Carry them, unless later events have overtaken them.";

const linesOf = (text: string) => new Set(text.split("\n").map((line) => line.replace(/\s+/g, " ").trim()));

/**
 * Tells a summarizer that starts from nothing what the user has written into narratives, since the conversation does not
 * hold that. Empty if there is none.
 */
export function correctionsToCarry(branch: SessionEntry[]): string {
  let own: string[] = [];
  for (const entry of branch.filter(isCorrection)) {
    const before = branch.slice(0, branch.indexOf(entry));
    const shown = linesOf(`${currentNarrative(currentSummary(before))}\n${finishedDraft(before)?.text ?? ""}\n`);
    const saved = linesOf(narrativeOf(summaryRevision.read(entry)?.summary ?? ""));
    const kept = own.filter((line) => saved.has(line) || !shown.has(line));
    own = [...kept, ...[...saved].filter((line) => !shown.has(line))];
  }
  if (own.length === 0) return "";
  // A line that the user only amended may quote what has been hidden since.
  const lines = withoutHidden(own.join("\n"), branch);
  return lines && `\n\n${ASK}\n${element("user_said", lines)}`;
}
