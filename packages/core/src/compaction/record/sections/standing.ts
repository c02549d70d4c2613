import { posix } from "node:path";
import { countTokens } from "../../../transcript/text.ts";
import { largestFitting, line, type Mask, shorten } from "../format.ts";
import type { FileState, History } from "../history.ts";

const TITLE = "Where things stood at the end of the log:\n";

/** The log has more of both. */
const MAX_COMMITS = 8;
const MAX_NAMES = 24;

/** Every list grows with one scale, from its newest member back, until the budget is spent. */
export function renderStanding(history: History, budgetTokens: number, mask: Mask): { text: string; files: number } {
  const { branch, commits, skills, openFailure } = history;
  const [changed = [], deleted = [], read = []] = ["changed", "deleted", "read"].map((state) =>
    history.files.filter((file) => file.state === state),
  );
  const failed = openFailure && shorten(mask(openFailure.command ?? ""), 120);
  const subjects = commits.slice(-MAX_COMMITS).map((commit) => shorten(mask(commit), 90));

  const render = (scale: number) => {
    const newest = <Item>(items: Item[], share: number) =>
      items.slice(Math.max(0, items.length - Math.ceil(scale * share)));
    const lists = [newest(changed, 1), newest(deleted, 0.2), newest(read, 0.4)] as const;
    const list = (label: string, text: string, shown: number, total: number) =>
      shown > 0 ? line(`${label}: ${text}${total > shown ? `; and ${total - shown} earlier` : ""}`) : "";
    const files = (label: string, shown: FileState[], total: number) =>
      list(label, byFolder(shown, Math.min(MAX_NAMES, Math.floor(scale / 8))), shown.length, total);
    const [recent, loaded] = [newest(subjects, 0.1), newest(skills, 0.25)];
    const text = [
      list("Skills to read again before using them", loaded.join(", "), loaded.length, skills.length),
      files("Changed", lists[0], changed.length),
      files("Deleted", lists[1], deleted.length),
      files("Read", lists[2], read.length),
      branch ? line(`Branch when last shown: ${branch}`) : "",
      list("Commits, newest first", recent.toReversed().join("; "), recent.length, commits.length),
      failed ? line(`The last command failed, and nothing was done about it yet: ${failed}`) : "",
    ].join("");
    return { text: text && TITLE + text, files: lists.flat().length };
  };

  const scale = largestFitting(budgetTokens, (size) => countTokens(render(size).text) <= budgetTokens);
  return scale > 0 ? render(scale) : { text: "", files: 0 };
}

/** `src/{a.ts (parse, Token), b.ts}`, where writing the folder once saves enough. */
function byFolder(files: readonly FileState[], maxNames: number): string {
  const label = (path: string, { names }: FileState) => {
    const shown = names.slice(0, maxNames).join(", ");
    return shown ? `${path} (${shown}${names.length > maxNames ? "…" : ""})` : path;
  };
  const folders = Map.groupBy(files.toReversed(), ({ path }) => posix.dirname(path));
  return [...folders]
    .flatMap(([folder, members]) =>
      folder.length * (members.length - 1) < 16 || folder === "."
        ? members.map((file) => label(file.path, file))
        : `${folder}/{${members.map((file) => label(posix.basename(file.path), file)).join(", ")}}`,
    )
    .join("; ");
}
