import { readFileSync, statSync } from "node:fs";
import { errorText } from "../host/index.ts";
import { parseConfig } from "./parse.ts";
import { limitToTrust } from "./project-trust.ts";
import { CAUTIOUS } from "./settings.ts";

const MAX_BYTES = 256 * 1024;

export function readConfigText(path: string): string {
  const stats = statSync(path);
  if (!stats.isFile() || stats.size > MAX_BYTES) throw new Error(`expected a file of at most ${MAX_BYTES / 1024} KB`);
  return new TextDecoder().decode(readFileSync(path));
}

/** @param unasked The project that the file belongs to, if Pi has trusted that without asking the user. */
export function readLayer(path: string, unasked?: string) {
  try {
    const parsed = parseConfig(readConfigText(path));
    const { settings, problems } = unasked ? limitToTrust(unasked, parsed) : parsed;
    return { settings, problems: problems.map((problem) => `${path}: ${problem}`) };
  } catch (error) {
    const effect = "Until it is fixed, auto-compact is off and no narrative is written.";
    return { settings: CAUTIOUS, problems: [`${path}: ${errorText(error)}. ${effect}`] };
  }
}
