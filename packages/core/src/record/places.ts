import { posix } from "node:path";
import { parseSkillBlock } from "@earendil-works/pi-coding-agent";
import type { FileAccess } from "./file-access.ts";
import { unpack } from "./inherited.ts";
import { COMMON_EXTENSIONS } from "./names.ts";
import { resolvePath } from "./paths.ts";
import type { Action, Step } from "./steps.ts";

/** What names are listed under: a file, a call that named no single file, the conversation, or a folder. */
export interface Place {
  kind: FileAccess["action"] | "call" | "conversation" | "folder";
  label: string;
  /** Uses, each weighted by its recency. */
  score: number;
  uses: number;
}

export interface Places {
  /** Each skill's location, by name. */
  skills: Map<string, string>;
  /** By path. */
  files: Map<string, Place>;
  /** By label. */
  calls: Map<string, Place>;
  /** Where an action's arguments and output belong. */
  of: Map<Action, Place>;
}

/** `npm test 2>&1 | tail -5` and `npm test` are one command. */
const OUTPUT_FILTER = /(?: 2>&1)?(?: \| (?:head|tail)[ \dn-]{0,10})?$/;

/** 1 for the newest step, a half 300 steps earlier, and never 0. */
export function recency(steps: readonly Step[], index: number): number {
  return 300 / (300 + steps.length - 1 - index);
}

/** Every file, call and skill that the work touched. */
export function collectPlaces(steps: readonly Step[], cwd: string): Places {
  const places: Places = { skills: new Map(), files: new Map(), calls: new Map(), of: new Map() };
  const { skills, files, calls } = places;

  const touch = ({ path, action, from }: FileAccess, score: number) => {
    const moved = from && files.get(from);
    if (moved) {
      // The place itself moves, so that the names found in it go along.
      files.delete(from);
      files.set(path, Object.assign(moved, { label: path }));
    }
    if (action === "deleted" && !files.has(path) && !COMMON_EXTENSIONS.includes(posix.extname(path).slice(1))) return;
    if (action === "read" && path.endsWith("/SKILL.md")) skills.set(posix.basename(posix.dirname(path)), path);
    const file = use(files, path, action, score);
    if (action !== "read" || file.kind === "deleted") file.kind = action;
    return file;
  };

  steps.forEach((step, index) => {
    const score = recency(steps, index);
    if (step.kind === "user") {
      const skill = parseSkillBlock(step.text);
      if (skill) skills.set(skill.name, resolvePath(skill.location, cwd));
      for (const file of unpack(step.text).files) touch(file, score);
    } else if (step.kind === "action") {
      const failed = step.outcome === "failed" && step.commands.length === 0;
      const touched = new Set(step.files.map((file) => (failed ? files.get(file.path) : touch(file, score))));
      const [file] = touched.size === 1 ? touched : [];
      places.of.set(step, file ?? use(calls, step.label.replace(OUTPUT_FILTER, ""), "call", score));
    }
  });
  return places;
}

function use(places: Map<string, Place>, label: string, kind: Place["kind"], score: number): Place {
  const place = places.get(label) ?? { kind, label, score: 0, uses: 0 };
  places.set(label, place);
  place.score += score;
  place.uses++;
  return place;
}
