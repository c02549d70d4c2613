import type { SessionEntry } from "@earendil-works/pi-coding-agent";

/** The entries from the root to `leafId`. */
export function branchTo(leafId: string | null, byId: ReadonlyMap<string | null, SessionEntry>): SessionEntry[] {
  const branch: SessionEntry[] = [];
  for (let entry = byId.get(leafId); entry; entry = byId.get(entry.parentId)) branch.push(entry);
  return branch.reverse();
}
