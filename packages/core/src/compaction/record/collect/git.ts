import type { CallStep, History } from "../history.ts";
import { resolvePath } from "./paths.ts";
import { parseShell } from "./shell.ts";

type Git = Pick<History, "branch" | "commits">;

const COMMIT = /^\[([^\s\]]+) (?:\(root-commit\) )?([\da-f]{7,40})\] (.*)/gm;
const BRANCH =
  /^(?:Switched to (?:a new )?branch '|Already on '|On branch |## (?=\S+\.\.\.)|\[(?=\S+ [\da-f]{7,40}\] ))([^\s']+?)(?:\.\.\.|['\s]|$)/gm;

/** The branch and the commits, from what git printed. A command alone does not show that it worked. */
export function collectGit(calls: readonly CallStep[], cwd: string, earlier?: Git): Git {
  const git: Git = { branch: earlier?.branch, commits: [...(earlier?.commits ?? [])] };
  for (const { command = "", text, tool } of calls) {
    if (!/\bgit\b.*\b(?:commit|checkout|switch|status|cherry-pick|revert)\b/.test(command.slice(0, 8000))) continue;
    const folder = parseShell(command, cwd, tool).findLast(({ program }) => program === "git")?.folder ?? cwd;
    const elsewhere = resolvePath(`${folder}/x`, cwd).match(/^(?:[/~]|\w:)/) ? ` (in ${folder})` : "";
    const commits = [...text.matchAll(COMMIT)].map(([, , hash, subject]) => `${hash} ${subject?.slice(0, 200)}`);
    if (commits.length > 0 && command.includes("--amend")) git.commits.pop();
    git.commits.push(...commits);
    const branch = [...text.matchAll(BRANCH)].at(-1)?.[1];
    if (branch) git.branch = branch + elsewhere;
    // It may have changed without a word.
    else if (/\bgit (?:switch|checkout(?! -- )) /.test(command)) git.branch = undefined;
  }
  return git;
}
