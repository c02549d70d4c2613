import { createInterface } from "node:readline";
import { calculateCost, contentText, retryAssistantCall, uuidv7 } from "@earendil-works/pi-ai";
import { createAgentSessionServices, getAgentDir, resolveCliModel } from "@earendil-works/pi-coding-agent";
import { formatTokens } from "@pi-compact-kit/core/host";
import { sum } from "../statistics.ts";
import { UserError } from "../user-error.ts";
import type { Request } from "./exchange.ts";
import type { Side } from "./sides.ts";
import type { Trial } from "./trial.ts";

const REPLY_TOKENS = 3000;
const SUMMARY_TOKENS = 12_000;

/** A model of the user's own Pi, with its credentials and the providers that its extensions add. */
export async function openModel(typed: string) {
  // The agent folder stands in for a project, so that no project's extensions are loaded.
  const { modelRuntime, settingsManager } = await createAgentSessionServices({ cwd: getAgentDir() });
  const { model, thinkingLevel, warning, error } = resolveCliModel({ cliModel: typed.trim(), modelRuntime });
  if (!model) throw new UserError(error ?? `--model expects provider/id, not "${typed}".`);
  if (warning) console.error(warning);
  const name = `${model.provider}/${model.id}`;
  if (!modelRuntime.hasConfiguredAuth(model.provider)) throw new UserError(`Pi has no credentials for ${name}.`);
  let spent = 0;

  return {
    name: thinkingLevel ? `${name}:${thinkingLevel}` : name,
    spent: () => spent,
    [Symbol.asyncDispose]: () => modelRuntime.dispose(),

    estimate(trials: Trial[], sides: Side[]): string {
      const inputs = trials.flatMap((trial) => expectedInputs(trial, sides));
      const dollars = inputs.map((input) => {
        const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
        const usage = { ...none, input, output: REPLY_TOKENS, totalTokens: 0, cost: { ...none, total: 0 } };
        return calculateCost(model, usage).total;
      });
      const price = sum(dollars) > 0 ? `roughly $${sum(dollars).toFixed(2)}` : "Pi has no prices for it";
      const sizes = `${formatTokens(sum(inputs))} tokens in, ${formatTokens(inputs.length * REPLY_TOKENS)} out`;
      return `This sends the sessions to ${name} in about ${inputs.length} requests (${sizes}): ${price}.`;
    },

    async complete({ system, message }: Request): Promise<string> {
      const messages = [{ role: "user" as const, content: message, timestamp: Date.now() }];
      const reasoning = thinkingLevel === "off" ? undefined : thinkingLevel;
      const options = { reasoning, cacheRetention: "none" as const, sessionId: uuidv7() };
      const call = () => modelRuntime.completeSimple(model, { systemPrompt: system, messages }, options);
      const reply = await retryAssistantCall(call, settingsManager.getRetrySettings(), undefined);
      spent += reply.usage.cost.total;
      if (reply.stopReason === "stop") return contentText(reply.content);
      throw new UserError(`${name} failed: ${reply.errorMessage ?? `its reply ended with "${reply.stopReason}"`}`);
    },
  };
}

/** The size of each request. It errs on the high side, since summarizers are not sent long tool output whole. */
function expectedInputs({ questions, cutTokens, lastCut }: Trial, sides: Side[]): number[] {
  const summaries = sides
    .filter(({ config }) => config?.compaction?.narrative !== false)
    .flatMap((side) => side.cuts(cutTokens, lastCut).map((cut, step, all) => cut - (all[step - 1] ?? 0)));
  const answers = sides.map(() => SUMMARY_TOKENS);
  return [...(questions ? [] : [lastCut]), ...summaries, ...answers, sides.length * REPLY_TOKENS];
}

export async function confirm(question: string): Promise<boolean> {
  process.stderr.write(`${question} [y/N] `);
  using lines = createInterface({ input: process.stdin });
  for await (const line of lines) return /^y(es)?$/i.test(line.trim());
  return false;
}
