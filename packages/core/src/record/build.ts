import { RECORD_TAG } from "../transcript/summary-format.ts";
import { escapeTags } from "../transcript/text.ts";
import { readNotes } from "./notes.ts";
import type { RecordOptions, SessionRecord } from "./types.ts";

export function build({ branch }: RecordOptions): SessionRecord {
  const notes = readNotes(branch);
  const body = notes.map((note) => `<note>${escapeTags(note, [RECORD_TAG, "summary", "note"])}</note>`).join("\n");
  return {
    text: `<${RECORD_TAG}>\n${body}\n</${RECORD_TAG}>`,
    holds: { notes: notes.length, userMessages: 0, omittedUserMessages: 0, failures: 0, files: 0, names: 0 },
  };
}
