import { errorText } from "../../host/user-text.ts";
import { RECORD_TAG } from "../../transcript/summary-format.ts";
import { countTokens } from "../../transcript/text.ts";
import { collectHistory } from "./collect/collect.ts";
import { maskerFor } from "./collect/secrets.ts";
import { renderNotes } from "./format.ts";
import { fitTyped } from "./log/typed.ts";
import { renderCustom } from "./sections/custom.ts";
import { LOG_TITLE, renderLog } from "./sections/log.ts";
import { renderStanding } from "./sections/standing.ts";
import type { RecordOptions, Section, SessionRecord } from "./types.ts";

const DEFAULT_SECTIONS: Section[] = ["notes", "log", "standing"];
const HEAD = `<${RECORD_TAG}>\n`;
const FOOT = `Newer messages outrank this summary.\n</${RECORD_TAG}>`;

/** Room goes to the notes, then to what the user typed, then to the other sections, and what is left to the log. */
export async function build(options: RecordOptions): Promise<SessionRecord> {
  const sections = [...new Set(options.sections ?? DEFAULT_SECTIONS)];
  const history = collectHistory(options);
  const mask = await maskerFor(options.from ? collectHistory({ ...options, from: undefined }) : history);
  const texts = new Map<Section, string>();
  const holds = { notes: 0, userMessages: 0, omittedUserMessages: 0, replies: 0, calls: 0, files: 0 };
  const problems: string[] = [];
  const assemble = () => HEAD + sections.map((section) => texts.get(section) ?? "").join("") + FOOT;
  const room = () => Math.max(0, options.budgetTokens - countTokens(assemble()));

  if (sections.includes("notes")) {
    texts.set("notes", renderNotes(history.notes.map(mask)));
    holds.notes = history.notes.length;
  }

  const hasLog = sections.includes("log");
  const titleTokens = countTokens(LOG_TITLE);
  const typed = fitTyped(hasLog ? history.steps : [], room() - titleTokens, mask, options.elsewhere);
  for (const section of sections) {
    const spare = hasLog ? room() - titleTokens - typed.tokens : room();
    if (section === "standing") {
      const limit = Math.max(950, options.budgetTokens / 10);
      const standing = renderStanding(history, Math.min(limit, hasLog ? spare * 0.3 : spare), mask);
      texts.set(section, standing.text);
      holds.files = standing.files;
    } else if (typeof section !== "string") {
      try {
        texts.set(section, await renderCustom(section, history, hasLog ? spare / 2 : spare, mask));
      } catch (error) {
        problems.push(`The record's section "${section?.title}" was left out: ${errorText(error)}`);
      }
    }
  }

  if (hasLog) {
    const log = renderLog(history, typed, { budgetTokens: room(), recall: options.recall, mask });
    texts.set("log", log.text);
    Object.assign(holds, log.holds);
  }
  // A secret may have been recognized only after another copy of it was written.
  return { text: mask.again(assemble()), holds, problems };
}
