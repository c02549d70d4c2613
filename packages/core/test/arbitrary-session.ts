import * as fc from "fast-check";

export const SECRET = "WITHHELD";

const size = fc.integer({ min: 1, max: 3000 });
const step = fc.oneof(
  fc.record({ kind: fc.constantFrom("user", "answer", "custom_message", "metadata", "hidden-shell", "aborted"), size }),
  fc.record({ kind: fc.constantFrom("omitted", "replaced", "side-branch", "compaction"), size }),
  {
    weight: 3,
    arbitrary: fc.record({ kind: fc.constant("tools"), sizes: fc.array(size, { minLength: 1, maxLength: 4 }) }),
  },
);

/** The branch of a valid session. Whatever a model must not see contains SECRET. */
export const branches = fc.array(step, { minLength: 1, maxLength: 40, size: "max" }).map((steps) => {
  const branch = [];
  let count = 0;
  const add = (entry) => {
    branch.push({
      id: `e${count++}`,
      parentId: branch.at(-1)?.id ?? null,
      timestamp: new Date(0).toISOString(),
      ...entry,
    });
    return branch.at(-1).id;
  };
  const message = (fields) => add({ type: "message", message: { timestamp: 0, ...fields } });
  const text = (length, word = "word") => [{ type: "text", text: `${word} `.repeat(length) }];
  const assistant = (content, stopReason) => message({ role: "assistant", content, stopReason });

  for (const { kind, size, sizes } of steps) {
    if (kind === "user") message({ role: "user", content: text(size) });
    if (kind === "answer") assistant([{ type: "thinking", thinking: SECRET }, ...text(size)], "stop");
    if (kind === "aborted") assistant(text(size, SECRET), "aborted");
    if (kind === "custom_message")
      add({ type: "custom_message", customType: "x", content: text(size), details: SECRET });
    if (kind === "metadata") add({ type: "custom", customType: "x", data: SECRET });
    if (kind === "side-branch") add({ type: "branch_summary", fromId: "elsewhere", summary: "Tried something else" });
    if (kind === "hidden-shell")
      message({ role: "bashExecution", command: SECRET, output: SECRET, excludeFromContext: true });
    if (kind === "omitted" || kind === "replaced") {
      const targetId = message({ role: "user", content: text(size, SECRET) });
      add({ type: "context_edit", targetId, replacement: kind === "omitted" ? null : { content: "redacted" } });
    }
    if (kind === "compaction") {
      const kept = branch.findLast((entry) => entry.message?.role === "user");
      add({ type: "compaction", summary: "Earlier work", firstKeptEntryId: kept?.id, tokensBefore: 1 });
    }
    if (kind === "tools") {
      const ids = sizes.map((_, index) => `call-${count}-${index}`);
      assistant(
        ids.map((id) => ({ type: "toolCall", id, name: "read", arguments: { path: id } })),
        "toolUse",
      );
      for (const [index, toolCallId] of ids.entries()) {
        message({ role: "toolResult", toolCallId, toolName: "read", content: text(sizes[index]), details: SECRET });
        if (sizes[index] % 7 === 0) add({ type: "custom", customType: "between-results" });
      }
    }
  }
  return branch;
});
