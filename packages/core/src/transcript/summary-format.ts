import { escapeTags } from "./text.ts";

/** The tag around the record. Nothing inside a summary may contain it unescaped. */
export const RECORD_TAG = "session_record";

const PREFACE = "This describes the work up to the messages that follow. Where they differ from it, they are right.";
const RECORD = new RegExp(`<${RECORD_TAG}>\\n[^]*?\\n</${RECORD_TAG}>`, "g");
const PI_FILE_LISTS = /<(read-files|modified-files)>\n[\s\S]*?\n<\/\1>/g;

/** A compaction summary: the narrative, then the record, which is already wrapped in {@link RECORD_TAG}. */
export function joinSummary(narrative: string, record: string): string {
  // Pi wraps a summary in <summary>.
  return narrative ? `${PREFACE}\n\n${escapeTags(narrative, [RECORD_TAG, "summary"])}\n\n${record}` : record;
}

/** The model-written part of any summary: ours, Pi's or another extension's. The rest is rebuilt from the branch. */
export function narrativeOf(summary: string): string {
  return summary.replace(RECORD, "").replace(PI_FILE_LISTS, "").replaceAll(PREFACE, "").trim();
}
