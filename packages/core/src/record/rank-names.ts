import { posix } from "node:path";
import { unpack } from "./inherited.ts";
import { findNames, looksRandom, pathPattern } from "./names.ts";
import { resolvePath } from "./paths.ts";
import { type Place, type Places, recency } from "./places.ts";
import type { Step } from "./steps.ts";
import { typedText } from "./user-messages.ts";

export interface Name {
  text: string;
  score: number;
  place: Place;
  /** How strong the case is that the name belongs to `place`. */
  claim: number;
}

/** Whether its place is the file that declares it. */
export function isDeclared({ claim }: Name): boolean {
  return claim >= CLAIM.declared;
}

interface Source {
  text: string;
  weight: number;
  place: Place;
}

/** Names come from the newest 600K tokens or so, which bounds the time taken. */
const SCAN_CHARACTERS = 2_400_000;
const SCAN_PER_TEXT = 200_000;
/** A name that somebody wrote matters more than one that only went by in output. */
const WEIGHT = { said: 3, written: 2, seen: 1 };
/** A name that the model can still see in the kept messages gives way when room is short. */
const IN_VIEW = 0.1;
/** A name goes under the file that declares it, else the file that uses it most, else wherever else it came up. */
const CLAIM = { declared: 1e6, folder: 1e5, modified: 200, read: 100, deleted: 50, conversation: 20, call: 0 };
const PROSE = /\.(?:mdx?|rst|txt)$/;
/** A relative import, a URL or what follows a variable does not say where the file is. */
const LOCATED = /^(?:~|\.?\w[\w-]*|\/\w[^/]*\/\w[^/]*)\//;
const SEARCH_HIT = /^([^\s:]{1,200}):(?:\d+:)?/;

/** The names in `steps`, each under the place it belongs to, in order of use and recency. */
export function rankNames(steps: readonly Step[], kept: readonly Step[], places: Places, cwd: string): Name[] {
  const paths = [...places.files.keys()];
  const listed = new Set(paths.map((path) => posix.basename(path)));
  const isPath = pathPattern(paths);
  const conversation: Place = { kind: "conversation", label: "", score: 0, uses: 0 };

  const names = new Map<string, Name>();
  const credit = (text: string, score: number, place: Place, claim: number) => {
    const name = names.get(text);
    if (!name) return void names.set(text, { text, score, place, claim });
    name.score += score;
    if (claim > name.claim) Object.assign(name, { place, claim });
  };

  let scanned = 0;
  for (let index = steps.length - 1; index >= 0 && scanned < SCAN_CHARACTERS; index--) {
    for (const { text, weight, place } of sourcesOf(steps[index] as Step, places, conversation, cwd)) {
      scanned += Math.min(text.length, SCAN_PER_TEXT);
      const { symbols, declared, paths } = findNames(text.slice(0, SCAN_PER_TEXT), isPath);
      const score = weight * recency(steps, index) * (place.kind === "modified" ? 1.5 : 1);
      const inFile = place.kind === "modified" || place.kind === "read";
      const inCode = inFile && !PROSE.test(place.label);
      for (const [symbol, count] of symbols) {
        const isHome = inCode && declared.has(symbol);
        const claim = CLAIM[place.kind] + Math.min(count, 19) + (isHome ? CLAIM.declared : 0);
        credit(symbol, score * (1 + Math.log(count) / 2) * (isHome ? 2 : 1), place, claim);
      }
      for (const path of paths) {
        const base = posix.basename(path);
        if (listed.has(base)) continue;
        if (!LOCATED.test(path)) credit(base, score, place, CLAIM[place.kind]);
        else {
          const label = `${resolvePath(posix.dirname(path), cwd)}/`;
          credit(base, score, { kind: "folder", label, score: 0, uses: 0 }, CLAIM.folder + path.length);
        }
      }
    }
  }
  for (const text of namesInView(kept, isPath)) {
    const name = names.get(text);
    if (name) name.score *= IN_VIEW;
  }
  return [...names.values()].filter(({ text }) => !looksRandom(text)).sort((a, b) => b.score - a.score);
}

function namesInView(kept: readonly Step[], isPath: RegExp): string[] {
  const texts = kept.map((step) => (step.kind === "action" ? `${stringsIn(step.args)}\n${step.output}` : step.text));
  const { symbols, paths } = findNames(texts.join("\n").slice(-SCAN_CHARACTERS / 4), isPath);
  return [...symbols.keys(), ...[...paths].map((path) => posix.basename(path))];
}

function sourcesOf(step: Step, places: Places, conversation: Place, cwd: string): Source[] {
  if (step.kind === "user") {
    const { own, files } = unpack(typedText(step.text));
    const inherited = files.map(({ path, names }) => ({
      text: names,
      weight: WEIGHT.seen,
      place: places.files.get(path) ?? conversation,
    }));
    return [{ text: own, weight: WEIGHT.said, place: conversation }, ...inherited];
  }
  if (step.kind !== "action") {
    return [{ text: step.text, weight: step.kind === "extension" ? WEIGHT.seen : WEIGHT.said, place: conversation }];
  }

  const place = places.of.get(step) ?? conversation;
  const sources = [{ text: stringsIn(step.args), weight: WEIGHT.written, place }];
  if (place.kind !== "call") return [...sources, { text: step.output, weight: WEIGHT.seen, place }];
  // Search results name their file on each line.
  const lines = Map.groupBy(step.output.slice(0, SCAN_PER_TEXT).split("\n"), (line) => {
    const path = SEARCH_HIT.exec(line)?.[1];
    return (path && places.files.get(resolvePath(path, cwd))) || place;
  });
  for (const [file, hits] of lines) sources.push({ text: hits.join("\n"), weight: WEIGHT.seen, place: file });
  return sources;
}

function stringsIn(value: unknown): string {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(stringsIn).join("\n") : "";
}
