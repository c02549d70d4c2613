import { basename, isAbsolute, relative, resolve, sep } from "node:path";
import { parseSkillBlock, type SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Call, TranscriptItem } from "../../transcript/item.ts";
import { kindOfTool } from "../../transcript/tool-kinds.ts";
import { carriedRecord } from "./carried.ts";
import type { FileState, History, Step } from "./history.ts";

/** The argument that names a call's file. */
export function pathArgument({ args }: Pick<Call, "args">): [key: string, path: string] | undefined {
  const key = ["path", "file_path", "filePath"].find((name) => typeof args[name] === "string");
  return key ? [key, args[key] as string] : undefined;
}

/** One spelling for each file: relative to the working directory when it is inside it. */
export function shortPath(path: string, cwd: string): string {
  // Most paths are plain and relative already, and a long session has thousands.
  if (/^[\w-]+(?:[./][\w-]+)*$|^~|:\/\//.test(path)) return path;
  const inside = relative(cwd, resolve(cwd, path));
  return inside.startsWith(`..${sep}`) || isAbsolute(inside) ? resolve(cwd, path) : inside || ".";
}

/** The paths of the write, edit and read calls that succeeded, by their last use, oldest first, and the skills. */
export function filesOfCalls(
  { entries, items, steps }: { entries: SessionEntry[]; items: TranscriptItem[]; steps: Step[] },
  cwd: string,
): Pick<History, "files" | "skills"> {
  const carried = carriedRecord.all(entries).at(-1);
  const states = new Map(carried?.files.map(({ path, state }) => [path, state]));
  const skills = new Set(carried?.skills);

  for (const step of steps) {
    const given = step.kind === "call" && step.outcome === "ok" && pathArgument(step)?.[1];
    const kind = given && kindOfTool(step.tool);
    if (!given || (kind !== "read" && kind !== "change")) continue;
    const path = shortPath(given, cwd);
    const state = kind === "change" ? "changed" : (states.get(path) ?? "read");
    states.delete(path);
    if (state === "read" && basename(path) === "SKILL.md") skills.add(path);
    else states.set(path, state);
  }

  for (const item of items) {
    const skill = item.kind === "user" && parseSkillBlock(item.text);
    if (skill && entries.some(({ id }) => id === item.entryId)) skills.add(shortPath(skill.location, cwd));
  }
  return { files: [...states].map(([path, state]): FileState => ({ path, state })), skills: [...skills] };
}
