import type { ExtensionAPI, SessionManager } from "@earendil-works/pi-coding-agent";

/** Commands for what RPC has no command for. Each takes one JSON object. */
export default function sessionControl(pi: ExtensionAPI): void {
  pi.registerCommand("testkit-reload", { handler: (_args, ctx) => ctx.reload() });

  pi.registerCommand("testkit-tree", {
    async handler(args, ctx) {
      const { entryId, summarize } = JSON.parse(args);
      await ctx.navigateTree(entryId, { summarize });
    },
  });

  pi.registerCommand("testkit-edit", {
    async handler(args, ctx) {
      const { entryId, replacement } = JSON.parse(args);
      // Extensions may add an edit only at a turn's end. Tests need one at any time, so this goes past the type.
      const session = ctx.sessionManager as SessionManager;
      session.appendContextEdit(entryId, replacement === null ? null : { content: replacement });
    },
  });
}
