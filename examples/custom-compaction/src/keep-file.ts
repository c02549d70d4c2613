import { execFile } from "node:child_process";
import { appendFile, readFile, realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { promisify } from "node:util";
import { getAgentDir, loadProjectContextFiles, withFileMutationQueue } from "@earendil-works/pi-coding-agent";
import { errorText } from "@pi-compact-kit/core/host";
import { sessionMasker } from "@pi-compact-kit/core/record";

const HEADING = "## Pinned notes";

/**
 * Adds a note to the instruction file that Pi loads for the project, or to a new AGENTS.md. It only ever appends.
 *
 * @returns What to tell the user.
 */
export async function addToInstructions(cwd: string, note: string): Promise<string> {
  // That file is usually committed.
  if ((await sessionMasker([]))(note) !== note)
    throw new Error(
      "Not pinned, since the note seems to hold a credential. Say where it is kept, or leave out --project.",
    );
  const roots = await projectRoots(cwd);
  const inProject = (path: string) => roots.some((root) => isWithin(root, path));
  // Read afresh, since a file may be newer than this session. A new AGENTS.md would hide a CLAUDE.md beside it.
  const nearest = loadProjectContextFiles({ cwd, agentDir: getAgentDir() })
    .map(({ path }) => path)
    .findLast((path) => dirname(path) === cwd || (dirname(path) !== getAgentDir() && inProject(path)));
  const path = nearest ?? join(cwd, "AGENTS.md");

  return withFileMutationQueue(path, async () => {
    if (!nearest) {
      await appendFile(path, addition("", note), { flag: "ax" });
      return `Created ${path} with it.`;
    }
    const target = await realpath(path);
    // A cloned repository can link its file to any of the user's, and a shared one serves other projects too.
    if (!inProject(target)) throw new Error(`it is a link to ${target}, outside the project`);
    const text = await readFile(target, "utf8");
    if (text.includes("\0")) throw new Error("it is not UTF-8 text");
    if (`\n${comparable(text)}\n`.includes(`\n${comparable(note)}\n`)) return `${path} already has it.`;
    await appendFile(target, addition(text, note));
    return `Added it to ${target}.`;
  }).catch((error) => {
    throw new Error(`Not pinned, since ${path} cannot be changed: ${errorText(error)}.`);
  });
}

/** The folder and its repository. A file further up, or in the home folder, is for other projects too. */
async function projectRoots(cwd: string): Promise<string[]> {
  const args = ["rev-parse", "--show-toplevel", "--git-common-dir"];
  const { stdout } = await promisify(execFile)("git", args, { cwd, timeout: 3000 }).catch(() => ({ stdout: "" }));
  const [top, common] = stdout.split("\n");
  // A worktree inside its main checkout inherits that one's file, and a new one would hide it.
  const repository = top && common ? [top, dirname(resolve(cwd, common))] : [];
  return [cwd, await realpath(cwd), ...repository.filter((root) => !isWithin(root, homedir()))];
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Under its own heading, since the file's last might be "Never do this". */
function addition(text: string, note: string): string {
  const eol = /\r\n|\r|\n/.exec(text)?.[0] ?? "\n";
  const lines = text.split(/\r\n|\r|\n/);
  const heading = lines.findLast((line) => /^#+ /.test(line))?.trim() === HEADING ? "" : `${HEADING}\n\n`;
  const unended = lines.at(-1)?.trim() ? "\n" : "";
  const gap = heading && (unended || lines.at(-2)?.trim()) ? "\n" : "";
  return `${unended}${gap}${heading}- ${note.replace(/\n(?=.)/g, "\n  ")}\n`.replaceAll("\n", eol);
}

/** The same rule is the same in any case, spacing or kind of list. */
function comparable(text: string): string {
  const lines = text
    .normalize()
    .toLowerCase()
    .split(/[\r\n]+/);
  const bare = (line: string) =>
    line
      .replace(/\s+/g, " ")
      .trim()
      .replace(/^(?:(?:[-*+]|\d+[.)]) )+|\.$/g, "");
  return lines.map(bare).filter(Boolean).join("\n");
}
