import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { matchesKey } from "@earendil-works/pi-tui";

/**
 * One pending call. An SDK host can dispose of a session without any event, so the timer must not hold on to the
 * session: it reaches the call only through a weak reference.
 */
export function createAlarm() {
  const pending: Pending = {};
  let timer: NodeJS.Timeout | undefined;
  return {
    set(delayMs: number, call: () => Promise<void>): void {
      clearTimeout(timer);
      pending.call = call;
      timer = setTimeout(ring, delayMs, new WeakRef(pending)).unref();
    },
    clear: () => clearTimeout(timer),
  };
}

interface Pending {
  call?(): Promise<void>;
}

function ring(pending: WeakRef<Pending>): void {
  // A `ctx` throws once its session is gone.
  const call = pending.deref()?.call;
  call?.().catch(() => {});
}

/**
 * Calls back after each key that adds to a prompt in the terminal's editor. Commands and shell lines are not prompts.
 * An RPC client does not say when its user types.
 *
 * @param wanted Keys are passed over while this is false.
 * @returns A function that stops watching.
 */
export function watchTyping(ctx: ExtensionContext, wanted: () => boolean, onTyping: () => Promise<void>): () => void {
  const check = async (before: string) => {
    const text = ctx.ui.getEditorText();
    if (wanted() && text.length > before.length && /^\s*[^\s/!]/.test(text)) await onTyping();
  };
  return ctx.ui.onTerminalInput((key) => {
    // These bring back an earlier prompt, which is looking too.
    if (matchesKey(key, "up") || matchesKey(key, "down")) return undefined;
    // The editor gets the key after us. By then the key may have ended the session.
    if (wanted()) setImmediate((before) => check(before).catch(() => {}), ctx.ui.getEditorText());
    return undefined;
  });
}
