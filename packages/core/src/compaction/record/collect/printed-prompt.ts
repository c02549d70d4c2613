import type { FileState, Step } from "../history.ts";
import { openingSteps } from "./opening.ts";

const OPENING = "This continues an earlier session. Its record and a briefing come first, then your goal.";
const V1_SAID = /^<user_said[^>]*>(?<said>.*?)<\/user_said>$/gms;
const SAID =
  /^(?:Asked the user: (?<question>[^\n]*)\nUser's answer|User)(?: \(#[\w:-]+\))?: (?:<user_said>(?<said>.*?)<\/user_said>|(?<line>[^\n]*))$|^<pinned_note>(?<note>.*?)<\/pinned_note>$/gms;

/**
 * Reads a handoff that came as text, with no data beside it: one that print mode wrote and the user pasted, or any that
 * the first release made.
 */
export function splitPrintedPrompt(id: string, text: string): { steps: Step[]; files: FileState[] } | undefined {
  const [, before = "", record, after = ""] =
    (text.includes(OPENING) && /^(.*?)<session_record>\n(.*?)\n<\/session_record>(.*)/s.exec(text)) || [];
  if (record === undefined) return undefined;
  // The goal comes last, and the briefing may have a heading of the same name.
  const goalOf = (prompt: string) => prompt.split("\n## Goal\n").at(-1) ?? "";
  const hasLog = /^Log of what is past/m.test(record);
  const earlier = [...record.matchAll(hasLog ? SAID : V1_SAID)].map(({ groups = {} }): Step => {
    const said = groups.said ?? groups.line ?? groups.note ?? "";
    const words = said.includes(OPENING) ? goalOf(said) : said;
    return { kind: "user", id, earlier: true, text: words, question: groups.question };
  });
  const goal = goalOf(after);
  const typed = `${before.replace(OPENING, "").trim()}\n${goal}`;
  const briefing = after.slice(0, after.length - goal.length).replace(/\n## Goal\n$/, "");
  return { steps: [...earlier, ...openingSteps(id, briefing, typed)], files: v1Files(record) };
}

function v1Files(record: string): FileState[] {
  const folder = /^(?:<working_set>)?\$DIR stands for (.*)/m.exec(record)?.[1] ?? "$DIR";
  return [...record.matchAll(/^(?:<working_set>)?(Modified|Read):\n((?:[- ] .*\n)+)/gm)].flatMap(
    ([, heading, list = ""]) =>
      (list.match(/(?<=^- ).*/gm) ?? []).map(
        (path): FileState => ({
          path: path.replace("$DIR", () => folder),
          state: heading === "Read" ? "read" : "changed",
          names: [],
        }),
      ),
  );
}
