import { createHash } from "node:crypto";
import { countTokens } from "@pi-compact-kit/testkit";
import { delivered, nextReply, positionIn, summaryReply } from "./agent.ts";
import { trueWindowOf, windowOf } from "./scenario.ts";

const BODY_LIMIT = 700_000;
const NO_USAGE = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

export const tokenizer = ({ quirks }) =>
  quirks.includes("dense") ? (text) => Math.ceil(text.length / 3) : countTokens;

const signature = (messages) =>
  `Thinking after ${createHash("sha1")
    .update(messages.map(({ text }) => text).join())
    .digest("hex")}`;

/**
 * Scripts the model, with the scenario's quirks.
 *
 * @param user `task` is the one in hand, `escape()` presses Esc, `interrupt(step)` sends what is due at that step,
 *   and `afterSilent()` says whether the latest compaction fired no event.
 * @returns What the model has seen, filled in as the session goes on.
 */
export function playProvider(model, scenario, user) {
  const has = (quirk) => scenario.quirks.includes(quirk);
  const count = tokenizer(scenario);
  const seen = { delivered: new Set(), misled: new Set(), calls: new Map(), failedSummaries: new Set() };
  const threads = new Map();
  const blips = new Set();
  const filesGone = new Map();
  let down = null;

  /** What a provider that keeps its own history still holds, beyond what it was sent. */
  function keptTokens({ headers, messages }) {
    const thread = threads.get(headers["x-thread"]) ?? new Map();
    threads.set(headers["x-thread"], thread);
    const results = messages.filter(({ role }) => role === "tool");
    for (const { toolCallId, text } of results) thread.set(toolCallId, count(text));
    const sent = new Set(results.map(({ toolCallId }) => toolCallId));
    return [...thread].reduce((sum, [id, tokens]) => sum + (sent.has(id) ? 0 : tokens), 0);
  }

  function refusal(request) {
    const { headers, inputTokens, maxTokens = 0, messages } = request;
    if (down && down === user.task) return { status: 503 };
    if (has("header") && !headers["x-gateway"]) return { status: 401, message: "The gateway header is missing" };
    if (has("overstatedWindow") && inputTokens > trueWindowOf(scenario, request.model)) return { fault: "overflow" };
    if (has("bodyLimit") && headers["content-length"] > BODY_LIMIT) return { status: 413 };
    if (has("serial") && model.requests.some((other) => other !== request && !other.endedAt && !other.status))
      return { status: 429, message: "Too many concurrent requests" };
    if (has("maxTokens") && inputTokens + maxTokens > windowOf(scenario, request.model)) {
      const asked = `you requested ${inputTokens + maxTokens} tokens (${inputTokens} in the messages, ${maxTokens} in the completion)`;
      return {
        status: 400,
        message: `This model's maximum context length is ${windowOf(scenario, request.model)} tokens. However, ${asked}.`,
      };
    }
    const isStale = ({ thinking }, index) => thinking && thinking !== signature(messages.slice(0, index));
    if (has("boundThinking") && messages.some(isStale))
      return { status: 400, message: "Invalid `signature` in `thinking` block" };
  }

  function limited(request, reply) {
    const usage = has("noUsage") ? NO_USAGE : reply.usage;
    if (has("maxTokens") && count(reply.text ?? JSON.stringify(reply.toolCalls)) > request.maxTokens)
      return { text: "word ".repeat(request.maxTokens).slice(0, request.maxTokens * 3), stopReason: "length", usage };
    return { ...reply, usage };
  }

  /** Only text that was gone before the call counts: plain Pi too can compact between a call and its result. */
  function checkReads({ messages }, task, step) {
    const results = messages.filter(({ role }) => role === "tool").map(({ text }) => text);
    for (const file of filesGone.get(`${task} ${step - 1}`) ?? []) {
      const says = (words) =>
        results.some((text) => text.startsWith(`${words} ${file}`) && text.includes(`<task ${task} step ${step} `));
      if (says("same as before: file") && !says("contents of file")) seen.misled.add(`task ${task} step ${step}`);
    }
    const gone = [1, 2].filter((file) => !results.some((text) => text.startsWith(`contents of file ${file}`)));
    filesGone.set(`${task} ${step}`, user.afterSilent() ? [] : gone);
  }

  model.onTurn(async (request) => {
    const { task: id, step } = positionIn(request.text);
    const task = scenario.steps.find((one) => one.id === id);
    if (task === user.task && task.outageAt === step) down = task;
    if (task?.blipAt === step && !blips.has(task) && blips.add(task)) return { status: 529, message: "Overloaded" };
    const refused = refusal(request);
    if (refused) return refused;
    const kept = has("ownHistory") && !user.afterSilent() ? keptTokens(request) : 0;
    if (request.inputTokens + kept > windowOf(scenario, request.model)) return { fault: "overflow" };

    for (const item of delivered(request, task, step)) seen.delivered.add(item);
    checkReads(request, id, step);
    if (task === user.task && task.escapeAt === step) return user.escape().then(() => ({ fault: "stall" }));
    if (task === user.task) await user.interrupt(step);
    const calls = seen.calls.get(id) ?? 0;
    const reply = nextReply(request, task, step, calls);
    seen.calls.set(id, calls + (reply.toolCalls?.length ?? 0));
    return limited(request, {
      ...reply,
      thinking: scenario.thinking ? signature(request.messages) : undefined,
      usage: kept ? { ...NO_USAGE, input: request.inputTokens + kept, output: 30 } : undefined,
    });
  });

  model.onSummary((request) => {
    const slow = has("slowSummaries") || has("serial") || has("oneSlot") || user.task?.sentAs === "print";
    const written = { ...limited(request, summaryReply(request)), delayMs: slow ? 300 : 0 };
    const reply = refusal(request) ?? user.task?.summaryFault ?? written;
    if (reply !== written || reply.stopReason) seen.failedSummaries.add(request);
    return reply;
  });
  return seen;
}
