import { readFileSync } from "node:fs";
import { join } from "node:path";
import { excerptLines, RECALL_TOOL, type Recalled } from "@pi-compact-kit/core/recall";
import { createSandbox } from "@pi-compact-kit/testkit";
import { CUSTOM_COMPACTION, THIS_CHECKOUT } from "../kit.ts";
import type { ReplayModel } from "../replay/model.ts";
import type { Subject } from "./sessions.ts";

const HANDOFF = join(THIS_CHECKOUT, "examples/handoff");

/** Opens a new session in a project that holds yesterday's, has the agent look something up, and picks the work up. */
export async function nextMorning(
  yesterday: string,
  { question, query, goal }: Subject["morning"],
  model: ReplayModel,
) {
  await using box = await createSandbox({
    models: [model],
    extensions: [CUSTOM_COMPACTION, HANDOFF],
    timeoutMs: 120_000,
  });
  const file = box.addSession(yesterday);
  const before = readFileSync(file);
  const pi = await box.rpc({ args: ["--no-builtin-tools"] });

  box.model.onTurn([{ toolCalls: [{ name: RECALL_TOOL, arguments: { query, scope: "project" } }] }]);
  const { events } = await pi.prompt(question);
  const recalled: Recalled = events.find((event) => event.type === "tool_execution_end")?.result.details;
  const found = [recalled.summary, ...recalled.excerpts.slice(0, 1).flatMap((best) => excerptLines(best, true))];

  pi.onDialog((dialog) => (dialog.method === "editor" ? dialog.prefill : undefined));
  const command = `/handoff --from last ${goal}`;
  const notices = (await pi.prompt(command)).notices.map(({ message }) => message);
  await pi.prompt(goal);
  const opening = box.model.turns.at(-1)?.messages[0]?.text ?? "";
  return { found, command, notices, opening, untouched: before.equals(readFileSync(file)) };
}
