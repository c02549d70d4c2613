import { existsSync, readFileSync } from "node:fs";
import { type ExtensionContext, parseSessionEntries } from "@earendil-works/pi-coding-agent";

/** Whether another process has added to the session's file since this one did. */
function isTakenOver({ sessionManager }: ExtensionContext): boolean {
  const path = sessionManager.getSessionFile();
  if (!path || !existsSync(path)) return false;
  const file = readFileSync(path);
  const [last] = parseSessionEntries(file.subarray(file.lastIndexOf("\n", -2) + 1).toString());
  return last !== undefined && last.type !== "session" && !sessionManager.getEntry(last.id);
}

/**
 * Pi resumes a session at the last line of its file. If another process has carried on while this one was idle, a late
 * entry of ours would hide that work. Such entries are held back until the user carries on here.
 */
export function createLateEntries(send: (event: { event: "held" | "flushed" }) => void) {
  const held: (() => void)[] = [];
  return {
    write(ctx: ExtensionContext, append: () => void): void {
      if (ctx.isIdle() && isTakenOver(ctx)) {
        held.push(append);
        send({ event: "held" });
      } else append();
    },

    flush(): void {
      for (const append of held.splice(0)) append();
      send({ event: "flushed" });
    },
  };
}
