import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { contentText, type ToolResultMessage } from "@earendil-works/pi-ai";
import { kindOfTool } from "../../transcript/tool-kinds.ts";

/** The names that Pi gives instruction files and skills. */
const NAMES = ["AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "SKILL.md"];

/** Whether the result of a call on this path holds a skill or a folder's instructions. */
export type GivesInstructions = (path: string, result: ToolResultMessage) => boolean;

/** Each result is looked at once, since the work in hand is found on every turn. */
export function createInstructionFinder(): (cwd: string) => GivesInstructions {
  const known = new WeakMap<ToolResultMessage, boolean>();
  return (cwd) => (path, result) => {
    const isRead = kindOfTool(result.toolName ?? "") === "read" && NAMES.includes(basename(path));
    known.set(result, known.get(result) ?? (isRead || isInjected(resolve(cwd, path), result)));
    return known.get(result) as boolean;
  };
}

/** Extensions add a folder's instructions to the result of a call in it: as a block of their own, or to its text. */
function isInjected(path: string, { content }: ToolResultMessage): boolean {
  const text = contentText(content);
  const names = NAMES.filter((name) => text.includes(name));
  if (names.length === 0) return false;
  if (content.filter(({ type }) => type === "text").length > 1) return true;
  for (let folder = path; folder !== dirname(folder); folder = dirname(folder)) {
    const files = names.map((name) => readOrNothing(join(folder, name)).trim());
    if (files.some((file) => file && text.includes(file))) return true;
  }
  return false;
}

function readOrNothing(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
