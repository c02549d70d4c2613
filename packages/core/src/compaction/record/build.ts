import { RECORD_TAG } from "../../transcript/summary-format.ts";
import { countTokens } from "../../transcript/text.ts";
import { grownBudget } from "./budget.ts";
import { collect } from "./collect.ts";
import { renderCustom } from "./custom-section.ts";
import { renderNotes } from "./format.ts";
import { frameTokens, renderLog } from "./log-section.ts";
import { renderStanding } from "./standing.ts";
import { DEFAULT_SECTIONS, type RecordOptions, type Section, type SessionRecord } from "./types.ts";
import { fitTyped, fitWords, isRelayed, isTyped, LEFT_TO_LOG } from "./words.ts";

const TITLES = { notes: "notes", log: "log", standing: "where things stood" };
const HEAD = `<${RECORD_TAG}>\n`;
const FOOT = `Newer messages outrank this summary.\n</${RECORD_TAG}>`;
const MASK_KEY = (recall: boolean) =>
  `[secret] stands for a credential, and is not its value${recall ? "; recall_history has that" : ""}.\n`;
/** Of the room that the words leave. */
const CUSTOM_SHARE = 0.5;
const STANDING_SHARE = 0.2;

/** Room goes to the notes, then to the user's words, then to the other sections, and what is left to the log. */
export async function build(options: RecordOptions): Promise<SessionRecord> {
  const { cwd, recall, elsewhere, budgetTokens: usual, maxTokens = usual } = options;
  const sections = [...new Set(options.sections ?? DEFAULT_SECTIONS)];
  const { history, called, repository, mask } = await collect(options);
  const texts = new Map<Section, string>();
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

  const spare = (share: number) => (budget - used() - frame - words) * (hasLog ? share : 1);
  const own = sections.filter((section) => typeof section !== "string");
  const custom = await renderCustom(own, history, spare(CUSTOM_SHARE), mask);
  for (const [section, text] of custom.texts) texts.set(section, text);

  const budgetTokens = sections.includes("standing") ? spare(STANDING_SHARE) : 0;
  const { text: standing, files } = renderStanding({ cwd, ...called }, repository, { budgetTokens, mask });
  texts.set("standing", standing);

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
    problems: custom.problems,
  };
}
