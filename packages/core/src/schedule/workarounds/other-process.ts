import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { type ExtensionContext, parseSessionEntries } from "@earendil-works/pi-coding-agent";

export type Ledger = ReturnType<typeof createLedger>;

/**
 * Pi resumes a session at the last line of its file. If another process has added to the file while this one was idle,
 * a late entry of ours would hide that work. Such entries are held back until the user carries on here.
 */
export function createLedger() {
  let knownBytes: number | undefined;
  const held: (() => void)[] = [];

  function isTakenOver({ sessionManager }: ExtensionContext): boolean {
    const path = sessionManager.getSessionFile();
    if (!path || knownBytes === undefined || !statSync(path, { throwIfNoEntry: false })) return false;
    const file = openSync(path, "r");
    const added = Buffer.alloc(Math.max(0, fstatSync(file).size - knownBytes));
    readSync(file, added, 0, added.length, knownBytes);
    closeSync(file);
    return parseSessionEntries(added.toString()).some(({ id }) => !sessionManager.getEntry(id));
  }

  return {
    isTakenOver,

    /** Call it when this process has just written the last line. */
    mark({ sessionManager }: ExtensionContext): void {
      const path = sessionManager.getSessionFile();
      knownBytes = path ? statSync(path, { throwIfNoEntry: false })?.size : undefined;
    },

    write(ctx: ExtensionContext, append: () => void): void {
      if (ctx.isIdle() && isTakenOver(ctx)) held.push(append);
      else append();
    },

    flush(): void {
      for (const append of held.splice(0)) append();
    },
  };
}
