import { join } from "node:path";
import { type Extension, listExtensions, ROOT } from "../workspace.ts";
import { readSource } from "./files.ts";

/** The names that an extension gives to Pi. Two extensions that share one get in each other's way. */
export interface Names {
  /** The command of `src/index.ts`, if it defines one. */
  main: string | undefined;
  commands: string[];
  tools: string[];
  entryTypes: string[];
  /** Message types, and the keys of status lines and widgets. */
  otherKeys: string[];
}

const COMMAND = /(?:defineCommand\(\s*pi,|registerCommand\()\s*("[^"]+"|[A-Z_]+)/g;
const TOOL = /(?:registerTool|defineTool)\b[^{]*\{\s*name: ("[^"]+"|[A-Z_]+)/g;
const ENTRY_TYPE = /storedEntry\b[^=(]*\(\s*("[^"]+"|[A-Z_]+)/g;
const CUSTOM_TYPE = /customType(?::| [=!]==) ("[^"]+"|[A-Z_]+)/g;
const OTHER_KEY =
  /(?:register(?:Message|Entry)Renderer|appendEntry|setStatus|setWidget)\b[^=(]*\(\s*("[^"]+"|[A-Z_]+)/g;

/** Reads the names from the calls that declare them, so that a new example needs no list. */
export function findNames({ folder }: Extension): Names {
  const source = readSource(join(folder, "src"));
  const core = readSource(join(ROOT, "packages/core/src"));
  const resolve = (argument: string, text: string) =>
    (/^"(.*)"$/.exec(argument) ?? new RegExp(`const ${argument} = "(.*)"`).exec(text + source + core))?.[1] ?? [];
  const find = (pattern: RegExp, text = source) => [
    ...new Set([...text.matchAll(pattern)].flatMap(([, argument = ""]) => resolve(argument, text))),
  ];

  // A type that the library or another extension knows is how they talk to each other, so it stays.
  const others = listExtensions().filter((other) => other.folder !== folder);
  const elsewhere = core + others.map((other) => readSource(join(other.folder, "src"))).join("");
  const shared = [...find(ENTRY_TYPE, elsewhere), ...find(CUSTOM_TYPE, elsewhere)];
  const isOwn = (type: string) => !shared.includes(type);
  const entryTypes = find(ENTRY_TYPE).filter(isOwn);

  return {
    main: find(COMMAND, readSource(join(folder, "src"), "index.ts"))[0],
    commands: find(COMMAND),
    tools: find(TOOL),
    entryTypes,
    otherKeys: [...find(CUSTOM_TYPE), ...find(OTHER_KEY)].filter((key) => isOwn(key) && !entryTypes.includes(key)),
  };
}
