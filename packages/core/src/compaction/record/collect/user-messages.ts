import { parseSkillBlock, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { carriedRecord } from "../carried.ts";
import type { FileState, Step } from "../history.ts";
import { inputOrigin } from "../track-input.ts";
import { splitOpening } from "./opening.ts";
import { resolvePath } from "./paths.ts";
import { splitPrintedPrompt } from "./printed-prompt.ts";

/** What the entries before a user message say about it. */
interface Marks {
  origin?: ReturnType<typeof inputOrigin.read>;
  briefingLines?: string[];
}

/** Separates what the user typed from the rest of what Pi stores in the user's role, and gathers what that rest names. */
export function createUserReader(branch: readonly SessionEntry[], cwd: string) {
  const marks = marksById(branch);
  const skills: string[] = [];
  const files: FileState[] = [];

  const read = (id: string, text: string): Step[] => {
    const { origin, briefingLines } = marks.get(id) ?? {};
    if (briefingLines?.length) return splitOpening(id, text, briefingLines);
    const opening = splitPrintedPrompt(id, text);
    if (opening) {
      files.push(...opening.files);
      return opening.steps;
    }
    // Pi stores `/skill:name arguments` with the skill's whole text in front.
    const skill = parseSkillBlock(text);
    if (skill) {
      skills.push(resolvePath(skill.location, cwd));
      return [{ kind: "user", id, text: `/skill:${skill.name} ${skill.userMessage ?? ""}`.trimEnd() }];
    }
    if (!origin) return [{ kind: "user", id, text }];
    if (!origin.typed) return [{ kind: "notice", source: "extension", id, text }];
    return [
      { kind: "user", id, text: origin.typed },
      { kind: "notice", source: "template", id, text },
    ];
  };
  return { read, skills, files };
}

function marksById(branch: readonly SessionEntry[]): Map<string, Marks> {
  const marks = new Map<string, Marks>();
  let next: Marks = {};
  for (const entry of branch) {
    if (entry.type === "custom") {
      next.origin = inputOrigin.read(entry) ?? next.origin;
      next.briefingLines = carriedRecord.read(entry)?.briefingLines ?? next.briefingLines;
    } else if (entry.type === "message" && entry.message.role === "user") {
      if (next.origin?.at !== entry.message.timestamp) next.origin = undefined;
      marks.set(entry.id, next);
      next = {};
    } else if (entry.type === "context_edit") {
      // A template's arguments are withheld with the message that they went into.
      const edited = marks.get(entry.targetId);
      if (edited?.origin) edited.origin = { at: edited.origin.at };
    }
  }
  return marks;
}
