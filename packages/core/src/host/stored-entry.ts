import {
  buildSessionProjection,
  type ExtensionContext,
  getLatestCompactionEntry,
  type ProjectedSessionEntry,
  type SessionEntry,
} from "@earendil-works/pi-coding-agent";

/** How a stored shape has changed. Without it, the shape is at version 1. */
export interface EntryFormat<Data> {
  version: number;
  /** Turns what an earlier version stored into today's shape. */
  upgrade(stored: never, version: number): Data;
}

/**
 * Declares a versioned custom entry: session state that stays out of the model's context.
 *
 * @example
 * const bookmark = storedEntry<{ label: string }>("my-extension:bookmark");
 * pi.appendEntry(bookmark.type, bookmark.data({ label: "start" }));
 * const labels = bookmark.all(ctx.sessionManager.getBranch()).map((stored) => stored.label);
 */
export function storedEntry<Data extends object>(type: string, format?: EntryFormat<Data>) {
  const version = format?.version ?? 1;

  /** The entry's data, or undefined for another type or a version that is newer than this release. */
  const read = (entry: SessionEntry): Data | undefined => {
    if (entry.type !== "custom" || entry.customType !== type) return undefined;
    const stored = (entry.data as { version?: number } | undefined)?.version ?? 0;
    if (stored === version) return entry.data as Data;
    return stored >= 1 && stored < version ? format?.upgrade(entry.data as never, stored) : undefined;
  };

  return {
    type,
    read,
    data: (data: Data) => ({ ...data, version }),
    all: (entries: readonly SessionEntry[]): Data[] => entries.flatMap((entry) => read(entry) ?? []),
  };
}

/**
 * Makes a function that gives the entries added to the branch since its last call, or undefined at first and after a
 * move in the tree. Unlike `getBranch()`, its time does not grow with the session, so it can be called on every turn.
 */
export function followBranch(): (ctx: ExtensionContext) => SessionEntry[] | undefined {
  let known: string | null | undefined;
  return ({ sessionManager }) => {
    const since = known;
    known = sessionManager.getLeafId();
    if (!since) return undefined;
    const added: SessionEntry[] = [];
    for (let entry = sessionManager.getLeafEntry(); entry; entry = sessionManager.getEntry(entry.parentId ?? "")) {
      if (entry.id === since) return added.reverse();
      added.push(entry);
    }
    return undefined;
  };
}

/**
 * Makes a function that says whether the branch has gained nothing but messages since its last call. Any other entry,
 * such as a compaction or a context edit, may change what was read from it before. False at first and after a move.
 */
export function followGrowth(): (ctx: ExtensionContext) => boolean {
  const added = followBranch();
  return (ctx) => added(ctx)?.every(({ type }) => type === "message") ?? false;
}

/** Pi's projection of the context, made from no more of a long branch than the latest compaction has kept. */
export function projectContext(branch: SessionEntry[]): ProjectedSessionEntry[] {
  const latest = getLatestCompactionEntry(branch);
  const start = latest ? branch.findIndex((entry) => entry.id === latest.firstKeptEntryId || entry === latest) : 0;
  return buildSessionProjection(branch.slice(start)).entries;
}
