import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";

/** What started a compaction: auto-compact, a user or another extension, the window filling up, or an overflow. */
export type Trigger = "auto-compact" | "manual" | "threshold" | "overflow";

/** What the kit announces on the `pi.events` channel `compact-kit:<name>`. */
export interface KitEvents {
  /** A compaction was made without Pi's own events, because the window was full and Pi found nothing to cut. */
  compacted: { ctx: ExtensionContext; entryId: string; trigger: Trigger; tokensBefore: number };
}

export function emit<Name extends keyof KitEvents>(pi: ExtensionAPI, name: Name, payload: KitEvents[Name]): void {
  pi.events.emit(`compact-kit:${name}`, payload);
}

/** Subscribes to an event. */
export function listen<Name extends keyof KitEvents>(
  pi: ExtensionAPI,
  name: Name,
  listener: (payload: KitEvents[Name]) => void | Promise<void>,
): void {
  pi.events.on(`compact-kit:${name}`, (payload) => listener(payload as KitEvents[Name]));
}

/**
 * The one object of this name in a session: `own`, unless another extension has offered one first. Extensions share
 * no module state, but Pi's event bus delivers a payload at once and by reference.
 */
export function share<Value extends object>(pi: ExtensionAPI, name: string, own: Value): Value {
  const channel = `compact-kit:shared:${name}`;
  const question: { answer?: Value } = {};
  pi.events.emit(channel, question);
  if (!question.answer) pi.events.on(channel, (later) => Object.assign(later as object, { answer: own }));
  return question.answer ?? own;
}

/** True for the first extension of a session to claim `key`. */
export function claim(pi: ExtensionAPI, key: string): boolean {
  const own = {};
  return share(pi, key, own) === own;
}
