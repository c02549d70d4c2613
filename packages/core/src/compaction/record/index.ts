import type { ExtensionAPI, SessionEntry } from "@earendil-works/pi-coding-agent";
import { lazy } from "../../host/index.ts";
import type { TranscriptItem } from "../../transcript/item.ts";
import type { CarriedRecord } from "./carried.ts";
import type { CarryOptions, CustomSection, RecordOptions, Section, SessionRecord } from "./types.ts";

export { type Masker, sessionMasker } from "../../secrets/index.ts";
export { pinnedNotes, readNotes } from "../../transcript/stored.ts";
export { trackInput } from "../../transcript/track-input.ts";
export { recordBudget, recordLimit } from "./budget.ts";
export { carriedRecord } from "./carried.ts";
export type { History } from "./history.ts";
export type { CarriedRecord, CarryOptions, CustomSection, RecordOptions, Section, SessionRecord };

/** The notes pinned with `/keep`. They are never cut. */
export const pinnedNotesSection: Section = "notes";
/** What was said and done, in order. It takes the room that the other sections leave. */
export const logSection: Section = "log";
/** What git says about the folder, the files that were read, and skills to read again. */
export const standingSection: Section = "standing";

/**
 * Builds the record of a branch, with no model and with credentials masked. It asks git where things stand.
 * The builder loads on the first call.
 *
 * @example
 * const { text } = await buildRecord({ branch, before: firstKeptEntryId, budgetTokens: 9000, cwd, recall: true });
 */
export async function buildRecord(options: RecordOptions): Promise<SessionRecord> {
  return (await lazy(() => import("./build.ts"))).build(options);
}

/**
 * The record of a branch as masked data of bounded size, for a new session to hold as its earlier history.
 *
 * @example
 * const carried = await carryRecord({ branch, cwd });
 * newSession.appendCustomEntry(carriedRecord.type, carriedRecord.data(carried));
 */
export async function carryRecord(options: CarryOptions): Promise<CarriedRecord> {
  return (await lazy(() => import("./carry.ts"))).carry(options);
}

/**
 * The record that the model's context holds, which `readContext` leaves out, or nothing if it holds none. It is built
 * anew when something that it may quote has been hidden since.
 */
export async function readContextRecord(branch: SessionEntry[], cwd: string): Promise<TranscriptItem[]> {
  return (await lazy(() => import("./context-record.ts"))).readContextRecord(branch, cwd);
}

const CHANNEL = "compact-kit:sections";

/**
 * Adds a section to every record that the installed kit writes: in compactions, `/tree` summaries and handoffs. Call it
 * in the extension's factory.
 *
 * @example
 * addSection(pi, { title: "Branch", render: ({ branch }) => branch });
 */
export function addSection(pi: ExtensionAPI, section: CustomSection): void {
  pi.events.on(CHANNEL, (sections) => void (sections as CustomSection[]).push(section));
}

/** The sections that extensions add. They are asked each time, so the order in which they load plays no part. */
export function addedSections(pi: ExtensionAPI): CustomSection[] {
  const sections: CustomSection[] = [];
  pi.events.emit(CHANNEL, sections);
  return sections;
}
