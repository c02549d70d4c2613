import { createHash } from "node:crypto";
import type { FileState, Step } from "../history.ts";

/** Digests of the lines of a handoff's prompt that are not the user's. */
export function briefingLines({ prompt, goal }: { prompt: string; goal: string }): string[] {
  const typed = new Set(goal.split("\n").map(digest));
  return [...new Set(prompt.split("\n").map(digest))].filter((line) => !typed.has(line));
}

/** Takes a handoff's prompt apart as it was sent, which may be after the user has edited it. */
export function splitOpening(id: string, text: string, digests: readonly string[]): Step[] {
  const known = new Set(digests);
  const lines = text.split("\n");
  const isBriefing = (line: string) => line.trim() !== "" && known.has(digest(line));
  const typed = lines.filter((line) => !isBriefing(line)).join("\n");
  return openingSteps(id, lines.filter(isBriefing).join("\n"), typed);
}

function openingSteps(id: string, briefing: string, typed: string): Step[] {
  const steps: Step[] = [
    { kind: "notice", source: "briefing", id, text: briefing.trim() },
    { kind: "user", id, text: typed.trim() },
  ];
  return steps.filter(({ text }) => text);
}

function digest(line: string): string {
  return createHash("sha1").update(line.trim()).digest("base64url").slice(0, 8);
}

const V1_OPENING = "This continues an earlier session. Its record and a briefing come first, then your goal.";

/** Reads the prompt of a handoff made by the first release, which carried the record as prose and not as data. */
export function splitV1Opening(id: string, text: string): { steps: Step[]; files: FileState[] } | undefined {
  const [, before = "", record, after = ""] =
    (text.includes(V1_OPENING) && /^(.*?)<session_record>\n(.*?)\n<\/session_record>(.*)/s.exec(text)) || [];
  if (record === undefined) return undefined;
  // The goal comes last, and the briefing may have a heading of the same name.
  const goalOf = (prompt: string) => prompt.split("\n## Goal\n").at(-1) ?? "";
  const earlier = [...record.matchAll(/^<user_said[^>]*>(.*?)<\/user_said>$/gms)].map(
    ([, said = ""]): Step => ({
      kind: "user",
      id,
      earlier: true,
      text: said.includes(V1_OPENING) ? goalOf(said) : said,
    }),
  );
  const folder = /^(?:<working_set>)?\$DIR stands for (.*)/m.exec(record)?.[1] ?? "$DIR";
  const files = [...record.matchAll(/^(?:<working_set>)?(Modified|Read):\n((?:[- ] .*\n)+)/gm)].flatMap(
    ([, heading, list = ""]) =>
      (list.match(/(?<=^- ).*/gm) ?? []).map(
        (path): FileState => ({
          path: path.replace("$DIR", () => folder),
          state: heading === "Read" ? "read" : "changed",
          names: [],
        }),
      ),
  );
  const goal = goalOf(after);
  const typed = `${before.replace(V1_OPENING, "").trim()}\n${goal}`;
  const briefing = after.slice(0, after.length - goal.length).replace(/\n## Goal\n$/, "");
  return { steps: [...earlier, ...openingSteps(id, briefing, typed)], files };
}
