import type { ExtensionContext } from "@earendil-works/pi-coding-agent";

/** What started a compaction: auto-compact, a user or another extension, the window filling up, or an overflow. */
export type Trigger = "auto-compact" | "manual" | "threshold" | "overflow";

/** What the kit announces on the `pi.events` channel `compact-kit:<name>`. */
export interface KitEvents {
  /** A compaction was made without Pi's own events, because the window was full and Pi found nothing to cut. */
  compacted: { ctx: ExtensionContext; entryId: string; trigger: Trigger; tokensBefore: number };
}
