import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { type Extension, listExtensions, ROOT } from "../workspace.ts";
import { findNames } from "./names.ts";
import { keepNames, planRenames, type Renames } from "./rename.ts";
import { takenCommands } from "./taken.ts";

export interface CopyPlan {
  example: Extension;
  /** An absolute path to a folder that is empty or does not exist. */
  target: string;
  /** The name of the package and of its extension. */
  name: string;
  renames: Renames;
  /** It keeps the example's names, and runs in its place. */
  replaces: boolean;
  /** The command that the folder's name would have given, if it was not free. */
  taken: string | undefined;
}

/** Checks the command's arguments, and writes nothing. */
export async function planCopy(
  args: string[],
  { command: typedCommand, replace = false }: { command?: string; replace?: boolean },
  cwd: string,
): Promise<CopyPlan> {
  const extensions = listExtensions();
  const examples = extensions.filter(({ folder }) => dirname(folder) === join(ROOT, "examples"));
  const choices = `The examples are ${examples.map(({ id }) => id).join(", ")}.`;
  const usage = `Usage: npm run new -- <example> <folder> [--command NAME | --replace]\n${choices}`;
  const [wanted, dir, ...extra] = args;
  if (!wanted || !dir) throw new Error(usage);
  if (extra.length > 0) throw new Error(`Put quotes around a <folder> that has spaces.\n${usage}`);
  if (replace && typedCommand !== undefined)
    throw new Error("--replace keeps the example's commands, so it takes no --command.");

  // Tab completion gives `examples/handoff/`.
  const example = examples.find(({ id }) => id === basename(wanted).toLowerCase());
  if (!example) throw new Error(`There is no example named "${wanted}". ${choices}`);

  // The shell does not expand a `~` inside quotes.
  const path = dir.replace(/^~(?=$|\/)/, homedir);
  const target = resolve(cwd, path);
  assertEmpty(target);
  // The workspace would take a copy under examples/ or packages/ for one of its own, and fail to install.
  if (["examples", "packages"].some((folder) => target.startsWith(join(ROOT, folder, sep)))) {
    throw new Error("Choose a folder outside the repository's examples/ and packages/.");
  }

  // Two extensions with one name count as one that is loaded twice, and only the first runs.
  const folderName = plainName(basename(target)) || example.id;
  const name = extensions.some(({ id }) => id === folderName) ? `my-${folderName}` : folderName;

  const names = findNames(example);
  if (replace) return { example, target, name, replaces: true, taken: undefined, renames: keepNames(names) };

  const command = typedCommand === undefined ? name : plainName(typedCommand);
  if (!command) throw new Error(`--command needs a name with Latin letters or digits, but got "${typedCommand}".`);
  const taken = names.main && (await takenCommands()).find((other) => other === command);
  if (taken && typedCommand) throw new Error(`/${command} is taken by Pi or the kit. Choose another --command.`);
  return {
    example,
    target,
    name,
    replaces: false,
    taken,
    renames: planRenames(names, name, taken ? `my-${command}` : command),
  };
}

function assertEmpty(target: string): void {
  const stats = statSync(target, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isDirectory()) throw new Error(`${target} is a file. Choose a new or empty folder.`);
  if (readdirSync(target).length > 0) throw new Error(`${target} is not empty. Choose a new or empty folder.`);
}

/** `My Résumé` gives `my-resume`. */
function plainName(folderName: string): string {
  const plain = folderName.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.match(/[a-z0-9]+/g)?.join("-") ?? "";
}
