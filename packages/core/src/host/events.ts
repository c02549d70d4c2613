import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";

/** What started a compaction: auto-compact, a user or another extension, the window filling up, or an overflow. */
export type Trigger = "auto-compact" | "manual" | "threshold" | "overflow";

/**
 * What the extensions say to each other, on the `pi.events` channel `compact-kit:<name>`.
 * Pi delivers a payload synchronously and by reference, so a listener answers by filling in its optional fields.
 */
export interface KitEvents {
  /** auto-compact answers with the size it asks the context to stay under. No answer: it asks for nothing. */
  ceiling: { ctx: ExtensionContext; tokens?: number; midRun?: boolean };
  /** A command changed the answer to `ceiling`. */
  "ceiling-changed": { ctx: ExtensionContext };
  /** Answered by an extension that can compact between tool calls. */
  compactor: { present?: boolean };
  /** auto-compact is about to call `ctx.compact()`. If `postponed` gives true, it waits for `draft-ready` instead. */
  "compaction-due": { ctx: ExtensionContext; postponed?: Promise<boolean> };
  /** A background draft has finished, so a compaction now would take no time. */
  "draft-ready": { ctx: ExtensionContext };
  /** The compaction that Pi is about to report as cancelled would have freed too little. Nothing has failed. */
  "compaction-declined": object;
  /** No narrative could be written. A listener that tells the user sets `reported`. */
  "summary-failed": { ctx: ExtensionContext; trigger: Trigger; cause: string; reported?: boolean };
  /** A compaction was committed between tool calls, where Pi fires none of its own compaction events. */
  compacted: { ctx: ExtensionContext; entryId: string; trigger: Trigger; tokensBefore: number };
}

/** Sends an event, and returns its payload with any answers filled in. */
export function emit<Name extends keyof KitEvents>(pi: ExtensionAPI, name: Name, payload: KitEvents[Name]) {
  pi.events.emit(`compact-kit:${name}`, payload);
  return payload;
}

/** Subscribes to an event. An answer counts only if it is filled in before the first `await`. */
export function listen<Name extends keyof KitEvents>(
  pi: ExtensionAPI,
  name: Name,
  listener: (payload: KitEvents[Name]) => void | Promise<void>,
): void {
  pi.events.on(`compact-kit:${name}`, (payload) => listener(payload as KitEvents[Name]));
}

/** True for the first extension of a session to claim `key`. Extensions share no module state, only the event bus. */
export function claim(pi: ExtensionAPI, key: string): boolean {
  const channel = `compact-kit:claim:${key}`;
  const probe = { taken: false };
  pi.events.emit(channel, probe);
  if (!probe.taken) pi.events.on(channel, (later) => Object.assign(later as object, { taken: true }));
  return !probe.taken;
}
