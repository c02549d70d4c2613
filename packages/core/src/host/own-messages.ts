import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { share } from "./events.ts";
import { lazy } from "./lazy.ts";

/**
 * Makes the summary and the kit's messages fit a chat template that needs alternating roles. Call it last in the
 * factory. Only the session's last caller acts, so the kit's other hooks see each message as it is stored.
 *
 * @param types The extension's custom messages, if they do not start with `compact-kit:`.
 */
export function fitOwnMessages(pi: ExtensionAPI, types: readonly string[] = []): void {
  const self = { types: new Set<string>(), last: {} };
  let shared: typeof self | undefined;
  let loaded: Promise<typeof import("./alternate.ts")> | undefined;

  // Pi calls the handlers of this event in the same order as those of the next.
  pi.on("turn_start", () => {
    shared ??= share(pi, "own-messages", self);
    shared.last = self;
    for (const type of types) shared.types.add(type);
  });
  pi.on("context_with_system", async ({ messages }, ctx) => {
    if (shared?.last !== self) return undefined;
    loaded ??= lazy(() => import("./alternate.ts"));
    return { messages: (await loaded).alternate(messages, ctx.model, shared.types) };
  });
}
