import { countTokens } from "@pi-compact-kit/core/transcript";

const MAX_NOTE_LENGTH = 2000;
/** What the record spends on a note's delimiters. */
const TOKENS_AROUND_NOTE = 8;
const USAGE = "/keep <text> pins a note, /keep lists them, and /keep --drop <n> removes one.";
// Some keyboards turn two hyphens into a dash.
const OPTION = /^(?:--?|[–—])([a-z]+)(?:[\s=]+|(?<=drop)(?=\d)|$)(.*)$/is;
const PROJECT_LAST = /\s(?:--|[–—])project$/i;

interface Outcome {
  answer: string;
  /** When they change. */
  notes?: string[];
  /** The note to add to the project's instruction file. */
  forProject?: string;
}

/**
 * Works out what `/keep <args>` does: the answer for the user, and the new notes if they change. Throws a message for
 * the user when it is refused.
 *
 * @param budgetTokens The record's budget. Notes are never cut, so they may take only half of it.
 */
export function applyKeep(notes: string[], args: string, budgetTokens: number): Outcome {
  const text = args.trim().replace(/\r\n?/g, "\n");
  if (!text) return { answer: listNotes(notes) };
  const [, typed = "", rest = ""] = OPTION.exec(text) ?? [];
  const option = typed.toLowerCase();
  if (option === "project") return addForProject(notes, rest, budgetTokens);
  if (option === "drop") return dropNotes(notes, rest);
  if (PROJECT_LAST.test(text))
    throw new Error("Put --project before the note. If it is part of the note, put the note in quotes.");
  // A note may start with another program's option, as in "--force is forbidden".
  if (option && (/^[\d\s,]*$/.test(rest) || isSlipFor("project", option) || isSlipFor("drop", option))) {
    throw new Error(
      `There is no option --${typed}, only --project and --drop. If it is part of the note, put the note in quotes.`,
    );
  }
  return addNote(notes, unquote(text), budgetTokens);
}

/** The same letters in any order, with at most one missing and one too many. */
function isSlipFor(name: string, typed: string): boolean {
  const spare = [...name].reduce((left, letter) => left.replace(letter, ""), typed).length;
  return spare <= 1 && typed.length - spare >= name.length - 1;
}

function addForProject(notes: string[], text: string, budgetTokens: number): Outcome {
  if (/^(?:(?:--?|[–—])[a-z]+[ =,\d]*)?$/i.test(text)) {
    throw new Error(
      "/keep --project takes the text of a note. To take one out of the instruction file, edit the file.",
    );
  }
  return { ...addNote(notes, unquote(text), budgetTokens), forProject: unquote(text) };
}

function unquote(text: string): string {
  return text.replace(/^"([^"]*)"$|^'([^']*)'$|^“([^“”]*)”$/, "$1$2$3").trim();
}

function listNotes(notes: string[]): string {
  if (notes.length === 0) return `Nothing is pinned. ${USAGE}`;
  return ["Pinned notes:", ...notes.map((note, index) => `${index + 1}. ${note.replaceAll("\n", "\n   ")}`)].join("\n");
}

function addNote(notes: string[], note: string, budgetTokens: number) {
  if (!note) throw new Error(`The note is empty. ${USAGE}`);
  if (notes.includes(note)) return { answer: `That is already pinned, as note ${notes.indexOf(note) + 1}.` };
  if (note.length > MAX_NOTE_LENGTH) {
    const advice = "Shorten it, or put it in a file and pin the path.";
    throw new Error(
      `Not pinned: the note has ${note.length} characters and the limit is ${MAX_NOTE_LENGTH}. ${advice}`,
    );
  }
  const tokens = [...notes, note].reduce((sum, text) => sum + countTokens(text) + TOKENS_AROUND_NOTE, 0);
  const limit = Math.floor(budgetTokens / 2);
  if (tokens > limit) {
    const size = `the notes would take ${tokens} tokens and the limit is ${limit}, half of the record's budget`;
    throw new Error(`Not pinned: ${size}. Shorten it, or make room with /keep --drop <n>.`);
  }
  return { answer: `Pinned note ${notes.length + 1}: ${note}`, notes: [...notes, note] };
}

function dropNotes(notes: string[], numbers: string) {
  const indexes = numbers.match(/[^\s,#"']+/g)?.map((word) => (/^\d+\.?$/.test(word) ? Number(word) - 1 : -1)) ?? [];
  if (indexes.length === 0 || indexes.some((index) => notes[index] === undefined)) {
    throw new Error(`Nothing was dropped: --drop takes the number of a pinned note.\n${listNotes(notes)}`);
  }
  const dropped = [...new Set(indexes)].map((index) => `Dropped note ${index + 1}: ${notes[index]}`);
  return { answer: dropped.join("\n"), notes: notes.filter((_note, index) => !indexes.includes(index)) };
}
