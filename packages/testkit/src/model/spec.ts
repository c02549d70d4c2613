import type { ThinkingLevelMap } from "@earendil-works/pi-ai";
import { countTokens } from "../tokens.ts";

export type ModelApi = "openai-completions" | "openai-responses" | "anthropic-messages";

/** Dollars per million tokens. */
export interface Prices {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** A tier reprices the whole of a request whose input is larger than `inputTokensAbove`. */
export interface Cost extends Prices {
  tiers?: (Prices & { inputTokensAbove: number })[];
}

/** A model that the server plays. */
export interface ModelSpec {
  id: string;
  /** Default: `"loopback"`. */
  provider?: string;
  /** Default: `"openai-completions"`. */
  api?: ModelApi;
  /** Default: 200,000. */
  contextWindow?: number;
  /** The output limit that Pi is told about. Default: a quarter of the window, at most 32,000. */
  maxTokens?: number;
  reasoning?: boolean;
  /** The provider's name for each thinking level, or null for one that the model lacks. */
  thinkingLevelMap?: ThinkingLevelMap;
  /** Cache lifetimes in seconds. The server forgets a prefix that was not used for `short`. Default: never. */
  promptCache?: { short?: number; long?: number };
  /** Default: input 3, output 15, cache read 0.30, cache write 3.75. */
  cost?: Partial<Cost>;
  /** The server's tokenizer, for a provider that counts more than Pi estimates. Default: characters / 4. */
  countTokens?: (text: string) => number;
  /** Refuses a user turn straight after another or after a tool result, as Mistral's chat templates do. */
  strictTemplate?: boolean;
  /** Serves one request at a time and caches only the last, as `llama-server -np 1` does. */
  oneSlot?: boolean;
}

type Optional = "thinkingLevelMap" | "promptCache" | "strictTemplate" | "oneSlot";

export type ServedModel = ModelSpec & Required<Omit<ModelSpec, Optional>> & { cost: Cost };

export const DEFAULT_MODEL = { provider: "loopback", id: "main" } as const;

export function withDefaults(spec: ModelSpec): ServedModel {
  const contextWindow = spec.contextWindow ?? 200_000;
  return {
    ...spec,
    provider: spec.provider ?? DEFAULT_MODEL.provider,
    api: spec.api ?? "openai-completions",
    contextWindow,
    maxTokens: spec.maxTokens ?? Math.min(32_000, Math.ceil(contextWindow / 4)),
    reasoning: spec.reasoning ?? false,
    cost: { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75, ...spec.cost },
    countTokens: spec.countTokens ?? countTokens,
  };
}

// Without these flags Pi tells an unknown endpoint nothing about cache retention or the session id.
const COMPAT = {
  "openai-completions": { sendSessionAffinityHeaders: true, cacheControlFormat: "anthropic" },
  "openai-responses": {},
  "anthropic-messages": { sendSessionAffinityHeaders: true },
};

/** One provider, in the shape that both `models.json` and `pi.registerProvider` take. */
export function providerConfig(baseUrl: string, models: ServedModel[]) {
  return {
    // At provider level, this also redirects the built-in models of a provider named like one of Pi's own.
    baseUrl,
    apiKey: "stand-in-key",
    api: models[0]?.api,
    models: models.map(({ provider, countTokens, strictTemplate, oneSlot, ...declared }) => ({
      ...declared,
      name: declared.id,
      input: ["text", "image"] as ("text" | "image")[],
      compat: COMPAT[declared.api],
    })),
  };
}

export type ProviderConfig = ReturnType<typeof providerConfig>;
