import { Writable } from "node:stream";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { plainText } from "../host/index.ts";

/** Prints a result in print mode, where Pi replaces `process.stdout.write` with one that writes to stderr. */
export function printResult(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    // Unheard, a closed pipe or a full disk would crash Pi before it shuts the session down.
    process.stdout.once("error", reject);
    Writable.prototype.write.call(process.stdout, `${plainText(text)}\n`, "utf8", (error) => {
      if (error) return;
      process.stdout.off("error", reject);
      resolve();
    });
  });
}

/**
 * Print mode ends by printing the session's last message if that is a reply, however old, which would run on from a
 * command's result. Only a later message prevents it. This one is empty, so the model is told nothing.
 *
 * @param olderThan Let Pi print a reply from this time on.
 */
export function hideLastReply(pi: ExtensionAPI, ctx: ExtensionContext, olderThan = Infinity): void {
  const last = ctx.sessionManager.buildSessionProjection().messages.at(-1);
  if (last?.role !== "assistant" || last.timestamp >= olderThan) return;
  pi.sendMessage(
    { customType: "compact-kit:printed", content: [], display: false, details: { version: 1 } },
    { triggerTurn: false },
  );
}

/** An SDK host looks like print mode too, but its stdout is its own. */
export function piOwnsStdout(): boolean {
  return Object.hasOwn(process.stdout, "write");
}
