import type { SessionEntry } from "@earendil-works/pi-coding-agent";

const VERSION = 1;

/**
 * Declares a versioned custom entry: session state that stays out of the model's context.
 *
 * @example
 * const bookmark = storedEntry<{ label: string }>("my-extension:bookmark");
 * pi.appendEntry(bookmark.type, bookmark.data({ label: "start" }));
 * const labels = bookmark.all(ctx.sessionManager.getBranch()).map((stored) => stored.label);
 */
export function storedEntry<Data extends object>(type: string) {
  /** The entry's data, or undefined for another type or a format version this release does not know. */
  const read = (entry: SessionEntry): Data | undefined =>
    entry.type === "custom" && entry.customType === type && (entry.data as { version?: number })?.version === VERSION
      ? (entry.data as Data)
      : undefined;

  return {
    type,
    read,
    data: (data: Data) => ({ version: VERSION, ...data }),
    all(entries: readonly SessionEntry[]): Data[] {
      return entries.filter(read).map((entry) => read(entry) as Data);
    },
  };
}
