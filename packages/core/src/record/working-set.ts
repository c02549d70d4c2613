import { countTokens } from "../transcript/text.ts";
import { element, largestFitting, oneLine } from "./format.ts";
import { FOLDER_ALIAS, sharedFolder } from "./paths.ts";
import { collectPlaces, type Place } from "./places.ts";
import { isDeclared, type Name, rankNames } from "./rank-names.ts";
import type { Step } from "./steps.ts";

export interface WorkingSet {
  cwd: string;
  /** A folder outside `cwd` that many of the files are in. */
  shared?: string;
  skills: string[];
  /** By path. */
  files: Map<string, Place>;
  /** In the order in which they earn their room. A name brings its place along. */
  ranked: { place: Place; name?: Name }[];
}

const HEADINGS: Record<Place["kind"], string> = {
  modified: "Modified:",
  read: "Read:",
  deleted: "Deleted:",
  call: "Commands and calls:",
  folder: "Other files seen, by folder:",
  conversation: "Named in conversation:",
};
const SCRATCH = /^\/(?:private\/)?(?:tmp|var)\/|:\/\/|\.(?:log|out|err|tmp)$/;
const MAX_CALLS = 12;
const MAX_SKILLS = 10;

/** The files, calls, skills and names that the work turned on. */
export function collectWorkingSet(steps: readonly Step[], kept: readonly Step[], cwd: string): WorkingSet {
  const places = collectPlaces(steps, cwd);
  const files = [...places.files.values()].sort(byImportance);
  // A command that was run again and again is how this project is built and tested.
  const calls = [...places.calls.values()]
    .filter(({ label, uses }) => (label.startsWith("$") ? uses > 1 && label.length <= 200 : label.includes(" ")))
    .sort(byImportance)
    .slice(0, MAX_CALLS);
  // A file's line costs as much as four names. Taking turns keeps either from crowding out the other.
  const ranked = [
    ...files.map((place, rank) => ({ turn: (rank - 5) * 4, place })),
    ...calls.map((place, rank) => ({ turn: rank * 15, place })),
    ...rankNames(steps, kept, places, cwd).map((name, rank) => ({ turn: rank, place: name.place, name })),
  ].sort((a, b) => a.turn - b.turn);
  const skills = [...places.skills].slice(-MAX_SKILLS).map(([name, path]) => oneLine(`${name} (${path})`, 300));
  const shared = sharedFolder(files.slice(0, 200).map(({ label }) => label));
  return { cwd, shared, skills, files: places.files, ranked };
}

/** As much of the working set as fits. */
export function renderWorkingSet(set: WorkingSet, budgetTokens: number) {
  const fits = (size: number) => countTokens(render(set, size).text) <= budgetTokens;
  const size = largestFitting(Math.min(set.ranked.length, budgetTokens), fits);
  return size > 0 || (set.skills.length > 0 && fits(0)) ? render(set, size) : { text: "", files: 0, names: 0 };
}

function render({ cwd, shared, skills, files, ranked }: WorkingSet, size: number) {
  const groups = new Map<string, { place: Place; names: Name[] }>();
  for (const { place: found, name } of ranked.slice(0, size)) {
    // Another file may have been moved onto this one's path.
    const place = (isFile(found) && files.get(found.label)) || found;
    const key = `${place.kind} ${place.label}`;
    const group = groups.get(key) ?? { place, names: [] };
    groups.set(key, group);
    if (name) group.names.push(name);
  }

  const byKind = Map.groupBy(groups.values(), ({ place }) => place.kind);
  const lines = [`Paths are relative to ${oneLine(cwd, 200)}. Lists start with the most used.`];
  if (shared) lines.push(`${FOLDER_ALIAS} stands for ${oneLine(shared, 300)}`);
  if (skills.length > 0) lines.push(`Skills loaded: ${skills.join(", ")}`);
  for (const [kind, heading] of Object.entries(HEADINGS)) {
    const section = byKind.get(kind as Place["kind"]) ?? [];
    if (section.length > 0) lines.push(heading);
    for (const { place, names } of section.sort((a, b) => byImportance(a.place, b.place))) {
      const line = renderGroup(place, names);
      lines.push(shared ? line.replace(`- ${shared}/`, () => `- ${FOLDER_ALIAS}/`) : line);
    }
  }
  const nameCount = [...groups.values()].reduce((sum, { names }) => sum + names.length, 0);
  const fileCount = [...groups.values()].filter(({ place }) => isFile(place)).length;
  if (files.size > fileCount) lines.push(`[… ${files.size - fileCount} more files left out …]`);
  return { text: element("working_set", `\n${lines.join("\n")}\n`), files: fileCount, names: nameCount };
}

function renderGroup(place: Place, names: Name[]): string {
  const list = (some: Name[]) => some.map(({ text }) => text).join(", ");
  if (!isFile(place)) return `- ${[labelOf(place), list(names)].filter(Boolean).join(": ")}`;
  const defined = list(names.filter(isDeclared));
  const used = list(names.filter((name) => !isDeclared(name)));
  return `- ${labelOf(place)}${defined && `\n  defines ${defined}`}${used && `\n  uses ${used}`}`;
}

function byImportance(a: Place, b: Place): number {
  const tier = (place: Place) => (isFile(place) && SCRATCH.test(place.label) ? 0 : place.kind === "modified" ? 2 : 1);
  return tier(b) - tier(a) || b.score - a.score;
}

function isFile({ kind }: Place): boolean {
  return kind === "modified" || kind === "read" || kind === "deleted";
}

function labelOf({ kind, label, uses }: Place): string {
  if (kind !== "call") return oneLine(label, 300);
  // A command that was run once is only there to say where its names came from.
  if (uses > 1 && label.length <= 200) return `${oneLine(label, 200)} (${uses} times)`;
  return label.startsWith("$") ? oneLine(label.replace(/^\$ cd \S+\s+(?:&& )?/, "$ … "), 60) : oneLine(label, 120);
}
