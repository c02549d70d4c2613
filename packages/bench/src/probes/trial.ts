import { errorText, formatTokens, plainText } from "@pi-compact-kit/core/host";
import { readHistory } from "@pi-compact-kit/core/transcript";
import type { Recording } from "../recordings.ts";
import { UserError } from "../user-error.ts";
import { type Compacted, compactAt } from "./compact.ts";
import { answerQuestions, type Grade, gradeAnswers } from "./exam.ts";
import type { Ask } from "./exchange.ts";
import { askedPart, type History, toHistory } from "./history.ts";
import { type Question, type QuestionSet, writeQuestions } from "./questions.ts";
import type { Side } from "./sides.ts";

/** One session with one set of questions. */
export interface Trial extends QuestionSet {
  /** The session's name, numbered if several trials share it. */
  name: string;
  history: History;
  lastCut: number;
}

export interface Result extends Compacted {
  trial: Trial;
  side: Side;
  typed: { found: number; of: number };
  marks: (Question & Grade & { given: string })[];
}

/** Where plain Pi compacts in a 200K window, and where the kit does. */
const PI_CUT = 184_000;
const KIT_CUT = 100_000;
/** Below this, next to nothing lies before the kept tail. */
const SMALLEST_CUT = 30_000;

export function planTrials(recordings: Recording[], setsOf: (session: string) => QuestionSet[]): Trial[] {
  const seen = new Map<string, number>();
  return recordings.flatMap((recording) => {
    const session = recording.name;
    const history = toHistory(recording);
    const given = setsOf(session);
    const cuts = history.tokens > KIT_CUT + SMALLEST_CUT ? [KIT_CUT, PI_CUT] : [history.tokens];
    return (given.length > 0 ? given : [{ session, cutTokens: cuts }]).flatMap((set) => {
      const cutTokens = set.cutTokens.map((tokens) => Math.min(tokens, history.tokens));
      const lastCut = Math.max(...cutTokens);
      if (lastCut < SMALLEST_CUT) {
        console.error(`Skipped: ${session} would be cut at ${formatTokens(lastCut)} tokens, and 30K are needed.`);
        return [];
      }
      const count = (seen.get(session) ?? 0) + 1;
      seen.set(session, count);
      return [{ ...set, cutTokens, name: count > 1 ? `${session} (${count})` : session, history, lastCut }];
    });
  });
}

/** Goes as far as the replies allow. There are results only once every side that compacted has been graded. */
export async function runTrial(trial: Trial, sides: Side[], ask: Ask, save: (name: string, text: string) => void) {
  const { name, session, history, cutTokens, lastCut } = trial;
  const failures: string[] = [];
  let complete = true;
  const attempt = <Value>(what: string, work: Promise<Value>) =>
    work.catch((error) => {
      failures.push(plainText(`${name}, ${what}: ${errorText(error)}`));
      // A bad reply can be mended, and grading without its side would then have been for nothing.
      if (error instanceof UserError) complete = false;
      return undefined;
    });

  const asked = askedPart(history, lastCut);
  const questions = trial.questions ?? (await attempt("questions", writeQuestions(ask, asked)));
  if (questions) save("questions.json", `${JSON.stringify([{ session, cutTokens, questions }], null, 2)}\n`);

  const sit = async (side: Side) => {
    const compacted = await compactAt(history, side, side.cuts(cutTokens, lastCut), ask);
    if (compacted) save(`${side.key}.md`, `${compacted.summary}\n`);
    const answers = compacted && questions && (await answerQuestions(ask, compacted.summary, questions));
    if (answers) return { side, compacted, answers };
    complete = false;
  };
  const sheets = (await Promise.all(sides.map((side) => attempt(side.name, sit(side))))).filter((sheet) => !!sheet);
  if (!questions || !complete || sheets.length === 0) return { results: [], failures };

  const allAnswers = sheets.map(({ answers }) => answers);
  const grades = (await attempt("grades", gradeAnswers(ask, questions, allAnswers))) ?? [];
  const typed = new Set(readHistory(asked).flatMap((item) => (item.kind === "user" && oneLine(item.text)) || []));
  const results = sheets.flatMap(({ side, compacted, answers }, sheet): Result[] => {
    const summary = oneLine(compacted.summary);
    const found = [...typed].filter((text) => summary.includes(text)).length;
    const marks = grades[sheet]?.map((grade, index) => ({
      ...(questions[index] as Question),
      ...grade,
      given: answers[index] as string,
    }));
    return marks ? [{ ...compacted, trial, side, typed: { found, of: typed.size }, marks }] : [];
  });
  return { results, failures };
}

const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();
