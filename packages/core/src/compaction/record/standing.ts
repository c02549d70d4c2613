import { basename, dirname, isAbsolute, sep } from "node:path";
import { countTokens } from "../../transcript/text.ts";
import { cut, largestFitting, line, type Mask } from "./format.ts";
import type { Repository } from "./git.ts";
import type { FileState, History } from "./history.ts";

type List = [label: string, newestFirst: string[], join: (shown: string[]) => string];

const SUBJECT_LENGTH = 100;

/** The files of the calls that git has nothing to say about: those only read, and those outside the repository. */
export function beyondGit(files: readonly FileState[], repository: Repository | undefined): FileState[] {
  const isOutside = (path: string) =>
    !repository || path.startsWith("~") || (isAbsolute(path) && !path.startsWith(repository.root + sep));
  return files.filter(({ path, state }) => state === "read" || isOutside(path));
}

/** Every list shows as many of its newest members as the others, until the budget is spent. */
export function renderStanding(
  { cwd, files, skills }: Pick<History, "cwd" | "files" | "skills">,
  repository: Repository | undefined,
  { budgetTokens, mask }: { budgetTokens: number; mask: Mask },
): { text: string; files: number } {
  const paths = (label: string, some: FileState[] = [], wanted: FileState["state"]): List => [
    label,
    some.flatMap(({ path, state }) => (state === wanted ? path : [])),
    byFolder,
  ];
  const own = beyondGit(files, repository).reverse();
  // Git lists by name, and a tree may have far more changes than the agent's.
  const edited = new Set(
    files.flatMap(({ path, state }) => (state === "changed" ? [path, `${path.split("/")[0]}/`] : [])),
  );
  const uncommitted = repository?.uncommitted.toSorted(
    (a, b) => Number(edited.has(b.path)) - Number(edited.has(a.path)),
  );
  const fileLists = [
    paths("Changed, not committed", uncommitted, "changed"),
    paths("Deleted, not committed", uncommitted, "deleted"),
    paths("Changed by commits since the log began", repository?.committed, "changed"),
    paths("Deleted by commits since the log began", repository?.committed, "deleted"),
    paths(repository ? "Written or edited outside the repository" : "Written or edited", own, "changed"),
    paths("Read", own, "read"),
  ];
  const subjects = repository?.commits.map((commit) => cut(mask(commit), SUBJECT_LENGTH)) ?? [];
  const lists: List[] = [
    ["Latest commits, newest first", subjects, (shown) => shown.join("; ")],
    ...fileLists,
    ["Skills to read again before using them", skills.toReversed(), (shown) => shown.join(", ")],
  ];
  const clean = repository?.uncommitted.length === 0 ? " Nothing is uncommitted." : "";
  const unfinished = repository?.unfinished ? ` A ${repository.unfinished} is under way.` : "";
  const title = repository
    ? `Where things stood in ${cwd} when this record was made, from git: ${repository.branch ? `branch ${repository.branch}` : "no branch"}.${unfinished}${clean}`
    : `Where things stood in ${cwd}. Partial: only the paths of write, edit and read calls, not what commands did.`;

  const render = (count: number) => {
    const rows = lists.map(([label, all, join]) => {
      const more = all.length > count ? `; and ${all.length - count} more` : "";
      return all.length > 0 ? line(mask(`${label}: ${join(all.slice(0, count))}${more}`)) : "";
    });
    return repository || rows.some(Boolean) ? line(mask(title)) + rows.join("") : "";
  };
  const longest = Math.max(1, ...lists.map(([, all]) => all.length));
  const count = largestFitting(longest, (size) => countTokens(render(size)) <= budgetTokens);
  const shown = fileLists.reduce((sum, [, all]) => sum + Math.min(count, all.length), 0);
  return { text: count > 0 ? render(count) : "", files: shown };
}

/** `src/{a.ts, b.ts}; README.md` */
function byFolder(paths: string[]): string {
  return [...Map.groupBy(paths, dirname)]
    .flatMap(([folder, members]) =>
      members.length < 2 || folder === "." ? members : `${folder}/{${members.map((one) => basename(one)).join(", ")}}`,
    )
    .join("; ");
}
