import { escapeTags } from "./text.ts";

/** The tag around the record. Nothing inside a summary may contain it unescaped. */
export const RECORD_TAG = "session_record";

/** The tag around what follows the summary: the work that was in hand. */
export const WORK_TAG = "work_in_hand";

/** The tool that a summary points the model to. */
export const RECALL_TOOL = "recall_history";

const NOTE_TAG = "compaction_note";
/** Ours, and the file lists that Pi appends. */
const BUILT_BY_CODE = new RegExp(`<(${RECORD_TAG}|${NOTE_TAG}|read-files|modified-files)>\\n[^]*?\\n</\\1>`, "g");

/**
 * A compaction summary.
 *
 * @param record Already wrapped in {@link RECORD_TAG}.
 * @param notes What the model should know about this one compaction. They are not carried into the next.
 */
export function joinSummary(narrative: string, record: string, notes: readonly string[]): string {
  return [
    notes.length > 0 && `<${NOTE_TAG}>\n${notes.join("\n")}\n</${NOTE_TAG}>`,
    // Pi wraps the whole in <summary>.
    escapeTags(narrative, [RECORD_TAG, NOTE_TAG, WORK_TAG, "summary"]),
    record,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The model-written part of any summary: ours, Pi's or another extension's. The rest is rebuilt from the branch. */
export function narrativeOf(summary: string): string {
  return summary.replace(BUILT_BY_CODE, "").trim();
}
