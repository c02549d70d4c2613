import { buildSession, generateSession } from "@pi-compact-kit/testkit";
import { loadRecordings } from "../recordings.ts";
import { type Script, toScript } from "../replay/script.ts";
import { UserError } from "../user-error.ts";

/** A session, with the early things in it that the story follows. */
export interface Subject {
  script: Script;
  /** The first line that the user typed. */
  said: string;
  /** Something to look up in the history. */
  query: string | undefined;
  /** What the user asks in a new session, what the agent searches for, and the work that is picked up. */
  morning: { question: string; query: string; goal: string };
}

const RULE = "Never run migrations on staging: the billing team shares it.";
const ERROR = "lock timeout";

/** Long enough that plain Pi has to compact too, in few enough turns to be quick. */
export function generatedSession(window: number): Subject {
  const opening = buildSession()
    .user(RULE)
    .tool("bash", { command: "tail -1 deploy.log" }, `02:14 ${ERROR} on table ledger_v2, held by the nightly export`)
    .assistant("Understood. We decided to migrate the ledger at 05:00, after the export.");
  const tokens = Math.round(window * 1.25);
  const entries = Math.min(400, Math.max(20, Math.round(tokens / 600)));
  const branches = [opening.branch, generateSession({ tokens, entries }).branch];
  const morning = {
    question: "When did we decide to migrate the ledger?",
    query: '"migrate the ledger"',
    goal: "write the ledger migration",
  };
  return { script: toScript("a generated session", branches), said: RULE, query: `"${ERROR}"`, morning };
}

export function ownSession(paths: string[]): Subject {
  const [recording, ...others] = loadRecordings(paths);
  if (!recording || others.length > 0)
    throw new UserError("The demo takes one session file. For several, use: npm run bench -- replay <files>");
  const script = toScript(recording.name, [recording.entries]);
  const [said = ""] = script.steps.flatMap((step) => (step.kind === "prompt" ? step.text.trim().split("\n") : []));
  const calls = script.steps.flatMap((step) => (step.kind === "reply" ? (step.answer.toolCalls ?? []) : []));
  const files = calls.flatMap(({ arguments: args }) => `${args?.path ?? ""}`.match(/\w[\w.-]*$/) ?? []);
  const query = files[0] ?? said.match(/\p{L}{4,}/u)?.[0];
  const topic = query ?? "the work";
  const morning = { question: `What did we do about ${topic}?`, query: topic, goal: "carry on where we left off" };
  return { script, said: said.trim(), query, morning };
}
