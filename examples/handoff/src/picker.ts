import { dirname } from "node:path";
import { type SessionInfo, SessionManager, SessionSelectorComponent } from "@earendil-works/pi-coding-agent";
import { listProjectSessions } from "@pi-compact-kit/core/recall";
import type { Invocation } from "@pi-compact-kit/core/ui";

/** The list of `/resume`, which has no option for its title. */
class Picker extends SessionSelectorComponent {
  override render(width: number): string[] {
    return super.render(width).map((line, row) => (row < 4 ? line.replace("Resume Session", "Hand off from ") : line));
  }
}

/** Lets the user choose among the project's sessions. Gives the file, or undefined if there is none to offer. */
export async function pickSession({ ctx, signal }: Invocation): Promise<string | undefined> {
  const { sessions } = await listProjectSessions(ctx, signal);
  if (sessions.length === 0) return undefined;
  const files = new Set(sessions.map(({ file }) => file));

  // Pi never settles the dialog of a session that has been replaced.
  const chosen = await new Promise<string | undefined>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
    const dialog = ctx.ui.custom<string | undefined>((tui, _theme, keybindings, done) => {
      const decline = () => done(undefined);
      return new Picker(
        (onProgress, stop) => describe(files, onProgress, stop),
        (onProgress, stop) => SessionManager.listAll(onProgress, stop),
        done,
        decline,
        decline,
        () => tui.requestRender(),
        { keybindings },
      );
    });
    dialog.then(resolve, reject);
  });
  if (!chosen) throw new Error("No session was chosen.");
  return chosen;
}

/** Pi describes whole directories, which other projects may share. */
async function describe(files: Set<string>, onProgress: Parameters<typeof SessionManager.list>[2], stop?: AbortSignal) {
  let found: SessionInfo[] = [];
  const adding = (more: readonly SessionInfo[]) =>
    [...found, ...more.filter(({ path }) => files.has(path))].sort((a, b) => +b.modified - +a.modified);
  for (const directory of new Set([...files].map((file) => dirname(file)))) {
    const report: typeof onProgress = (loaded, total, some) => onProgress?.(loaded, total, some && adding(some));
    found = adding(await SessionManager.listAll(directory, report, stop));
  }
  return found;
}
