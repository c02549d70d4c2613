import { errorText } from "../../host/user-text.ts";
import { RECORD_TAG } from "../../transcript/summary-format.ts";
import { countTokens } from "../../transcript/text.ts";
import { grownBudget } from "./budget.ts";
import { collect } from "./collect.ts";
import { renderCustom } from "./custom-section.ts";
import { renderNotes } from "./format.ts";
import { frameTokens, renderLog } from "./log-section.ts";
import { renderStanding } from "./standing.ts";
import type { RecordOptions, Section, SessionRecord } from "./types.ts";
import { fitTyped, fitWords, isRelayed, isTyped, LEFT_TO_LOG } from "./words.ts";

const DEFAULT_SECTIONS: Section[] = ["notes", "log", "standing"];
const TITLES = { notes: "notes", log: "log", standing: "where things stood" };
const HEAD = `<${RECORD_TAG}>\n`;
const FOOT = `Newer messages outrank this summary.\n</${RECORD_TAG}>`;
const MASK_KEY = (recall: boolean) =>
  `[secret] stands for a credential, and is not its value${recall ? "; recall_history has that" : ""}.\n`;
/** Of the room that the words leave. */
const STANDING_SHARE = 0.2;

/** Room goes to the notes, then to the user's words, then to the other sections, and what is left to the log. */
export async function build(options: RecordOptions): Promise<SessionRecord> {
  const { cwd, recall, elsewhere, budgetTokens: usual, maxTokens = usual } = options;
  const sections = [...new Set(options.sections ?? DEFAULT_SECTIONS)];
  const { history, called, repository, mask } = await collect(options);
  const texts = new Map<Section, string>();
  const problems: string[] = [];
  const body = () => sections.map((section) => texts.get(section) ?? "").join("");
  const used = () => countTokens(HEAD + body() + MASK_KEY(recall) + FOOT);

  const notes = sections.includes("notes") ? history.notes : [];
  texts.set("notes", renderNotes(notes.map(mask)));

  const hasLog = sections.includes("log");
  const steps = hasLog ? history.steps : [];
  const frame = hasLog ? frameTokens(steps) : 0;
  const room = maxTokens - used() - frame;
  const how = { mask, recall, elsewhere };
  const typed = fitTyped(steps.filter(isTyped), room, usual, how);
  const relayed = fitWords(steps.filter(isRelayed), room - typed.tokens - usual * LEFT_TO_LOG, how);
  const words = typed.tokens + relayed.tokens;
  const budget = Math.min(maxTokens, grownBudget(usual, used() + frame + words));

  let files = 0;
  for (const section of sections) {
    const spare = budget - used() - frame - words;
    if (section === "standing") {
      const budgetTokens = hasLog ? spare * STANDING_SHARE : spare;
      const standing = renderStanding({ cwd, ...called }, repository, { budgetTokens, mask });
      texts.set(section, standing.text);
      files = standing.files;
    } else if (typeof section !== "string") {
      try {
        texts.set(section, await renderCustom(section, history, hasLog ? spare / 2 : spare, mask));
      } catch (error) {
        problems.push(`The record's section "${section?.title}" was left out: ${errorText(error)}`);
      }
    }
  }

  const log = await renderLog({ ...history, steps }, [typed, relayed], { budgetTokens: budget - used(), recall, mask });
  texts.set("log", log.text);
  const parts = sections.map((section) => ({
    title: typeof section === "string" ? TITLES[section] : String(section?.title),
    tokens: countTokens(texts.get(section) ?? ""),
  }));
  return {
    text: HEAD + body() + (body().includes("[secret]") ? MASK_KEY(recall) : "") + FOOT,
    holds: { ...log.holds, notes: notes.length, shortenedUserMessages: typed.shortened.size, files },
    parts: parts.filter(({ tokens }) => tokens > 0),
    problems,
  };
}
