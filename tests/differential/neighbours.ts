import { NOTICE, TEMPLATE } from "./texts.ts";

/** In every session. `/post` sends an extension's message, and `/fix` sends its arguments on in the user's role. */
export const MESSENGER = `export default (pi) => {
  pi.registerCommand("post", { handler: async (args) => {
    const { content, display, triggerTurn } = JSON.parse(args);
    pi.sendMessage({ customType: "post", content, display }, { triggerTurn });
  } });
  pi.registerCommand("fix", { handler: async (args) => pi.sendUserMessage(${JSON.stringify(TEMPLATE)} + args) });
};`;

/** The source of other people's extensions, by the name of the neighbour or of the quirk that needs one. */
export const SOURCES = {
  veto: `export default (pi) => pi.on("session_before_compact", () => ({ cancel: true }));`,

  readCache: `export default (pi) => {
    const read = new Set();
    pi.on("session_compact", () => read.clear());
    pi.registerTool({
      name: "peek", label: "peek", description: "Reads a file.",
      parameters: { type: "object", properties: { file: { type: "number" }, text: { type: "string" } } },
      async execute(_id, { file, text }) {
        const body = read.has(file) ? "same as before: file " + file : "contents of file " + file + " line".repeat(400);
        read.add(file);
        return { content: [{ type: "text", text: body + "\\n" + text }] };
      },
    });
  };`,

  rival: `export default (pi) => pi.on("session_before_compact", ({ preparation }) => {
    const { firstKeptEntryId, tokensBefore } = preparation;
    return { compaction: { summary: "A rival's summary of " + tokensBefore + " tokens.", firstKeptEntryId, tokensBefore } };
  });`,

  pruner: `export default (pi) => pi.on("turn_end", ({ context, entries }) => {
    const results = context.contextEntries.filter(({ messages }) => messages[0]?.toolName === "emit");
    const long = results.slice(0, -6).filter(({ messages }) => JSON.stringify(messages[0].content).length > 2000);
    const edits = long.map(({ sourceEntry }) => ({ type: "context_edit", targetId: sourceEntry.id, replacement: { content: "[pruned]" } }));
    return edits.length > 0 ? { entries: [...entries, ...edits] } : undefined;
  });`,

  slowHook: `export default (pi) => pi.on("session_before_compact", () => new Promise((done) => setTimeout(done, 150)));`,

  followUp: `export default (pi) => pi.on("agent_settled", (_event, ctx) => {
    const last = ctx.sessionManager.getBranch().findLast(({ message }) => message?.role === "assistant");
    const [, id] = /Finished task (\\d+)/.exec(JSON.stringify(last?.message.content ?? "")) ?? [];
    if (id) pi.sendUserMessage("Check your work. <said extension follow-up " + id + "> <task " + id + " step 99 part 0>");
  });`,

  // As Pi's own example does. It is on while the project has a file of that name.
  planMode: `import { existsSync } from "node:fs";
  export default (pi) => {
    const message = { customType: "plan", content: ${JSON.stringify(NOTICE)}, display: false };
    pi.on("before_agent_start", () => (existsSync("planning") ? { message } : undefined));
    pi.on("context", ({ messages }) =>
      existsSync("planning") ? undefined : { messages: messages.filter(({ customType }) => customType !== "plan") });
  };`,

  header: `export default (pi) => pi.on("before_provider_headers", ({ headers }) => { headers["x-gateway"] = "open"; });`,

  ownHistory: `export default (pi) => {
    let thread = crypto.randomUUID();
    pi.on("session_compact", () => { thread = crypto.randomUUID(); });
    pi.on("before_provider_headers", ({ headers }) => { headers["x-thread"] = thread; });
  };`,
};
