import {
  type Api,
  type AssistantMessage,
  calculateCost,
  contentText,
  type Model,
  type Usage,
} from "@earendil-works/pi-ai";
import { countTokens } from "../transcript/text.ts";

/** What one attempt has cost. */
export interface Spent {
  provider: string;
  model: string;
  usage: Usage;
  note?: "estimated";
}

/**
 * Most providers report usage in a stream's last event, but charge for a request that never gets there.
 *
 * @param reply As far as it came.
 * @param taken The size of the request, if the provider has begun to work on it.
 */
export function spentOn(
  model: Model<Api>,
  reply: AssistantMessage | undefined,
  taken: Pick<Usage, "input" | "cacheRead"> | undefined,
): Spent[] {
  const by = { provider: reply?.provider ?? model.provider, model: reply?.model ?? model.id };
  const reported = sumUsage(reply ? [reply.usage] : []);
  const estimate = sumUsage([]);
  if (inputOf(reported) === 0) Object.assign(estimate, taken);
  // Anthropic's first event reports the input, and a token or so of output.
  if (reply && (reported.output === 0 || reply.stopReason === "aborted" || reply.stopReason === "error")) {
    const thinking = reply.content.map((block) => (block.type === "thinking" ? block.thinking : "")).join("");
    estimate.output = Math.max(0, countTokens(thinking + contentText(reply.content)) - reported.output);
  }
  estimate.totalTokens = inputOf(estimate) + estimate.output;
  calculateCost(model, estimate);
  const both: Spent[] = [
    { ...by, usage: reported },
    { ...by, usage: estimate, note: "estimated" },
  ];
  return both.filter(({ usage }) => inputOf(usage) + usage.output > 0);
}

/** The size of the request, cached or not. */
export function inputOf({ input, cacheRead, cacheWrite }: Usage): number {
  return input + cacheRead + cacheWrite;
}

/** Adds up every figure, optional ones such as `reasoning` too. */
export function sumUsage(usages: readonly Usage[]): Usage {
  const tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const total: Usage = { ...tokens, totalTokens: 0, cost: { ...tokens, total: 0 } };
  for (const usage of usages) {
    addNumbers(total, usage);
    addNumbers(total.cost, usage.cost);
  }
  return total;
}

function addNumbers(total: object, part: object): void {
  for (const [key, value] of Object.entries(part)) {
    if (typeof value === "number") Reflect.set(total, key, (Reflect.get(total, key) ?? 0) + value);
  }
}
