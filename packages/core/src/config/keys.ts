import { type TSchema, Type } from "typebox";
import type { Settings } from "./settings.ts";
import { PATTERN_EXPECTED, parseCount, parsePattern, parseThreshold, THRESHOLD_EXPECTED, tidyWord } from "./values.ts";

export interface Key {
  description: string;
  /** Completes "expected …". */
  expected: string;
  schema: TSchema;
  /** Turns a value as people type it into its clean form, which must then pass `schema`. */
  tidy(value: unknown): unknown;
}

const MAX_PATTERNS = 500;
const THINKING_LEVELS = ["auto", "off", "minimal", "low", "medium", "high", "xhigh", "max"];

const FLAGS = new Map<unknown, boolean>(
  Object.entries({ true: true, on: true, yes: true, false: false, off: false, no: false }),
);

const flag = (value: unknown) => FLAGS.get(tidyWord(value)) ?? tidyWord(value);
const countOrWord = (value: unknown) => parseCount(value) ?? tidyWord(value);

const toggle = { expected: "true or false", schema: Type.Boolean(), tidy: flag };
const threshold = Type.Union([Type.String(), Type.Integer({ minimum: 1000 })], {
  examples: ["auto", "economy", "60%", "150k"],
});
const list = {
  schema: Type.Array(Type.String({ maxLength: 200 }), { maxItems: MAX_PATTERNS }),
  tidy: (value: unknown) => [value].flat().map(parsePattern),
};

export const KEYS: { [Section in keyof Settings]: Record<keyof Settings[Section], Key> } = {
  autoCompact: {
    enabled: { ...toggle, description: "Compact at the threshold." },
    threshold: {
      description: "The context size above which to compact.",
      expected: THRESHOLD_EXPECTED,
      schema: threshold,
      tidy: parseThreshold,
    },
    models: {
      description: "Thresholds by model pattern. The most specific pattern wins.",
      expected: `an object like { "openai/*": "200k" }, each value being ${THRESHOLD_EXPECTED}`,
      schema: Type.Record(Type.String(), threshold, { maxProperties: MAX_PATTERNS, propertyNames: { minLength: 1 } }),
      tidy: (value) =>
        isObject(value)
          ? Object.fromEntries(
              Object.entries(value).map(([key, own]) => [parsePattern(key) ?? "", parseThreshold(own)]),
            )
          : value,
    },
    exclude: {
      ...list,
      description: "Models that auto-compact leaves to Pi. A later !pattern includes a model again.",
      expected: `a list of at most ${MAX_PATTERNS} items, each ${PATTERN_EXPECTED}`,
    },
    midRun: { ...toggle, description: "Also compact between tool calls." },
  },
  summarizer: {
    models: {
      ...list,
      description: "Models that write summaries, tried in order before the session's model.",
      expected: `a list like ["provider/model-id"], of at most ${MAX_PATTERNS} names of at most 200 characters`,
    },
    thinking: {
      description: 'The thinking level of summary requests. "auto" is low, or the session\'s level if that is lower.',
      expected: `one of ${THINKING_LEVELS.join(", ")}`,
      schema: Type.Enum(THINKING_LEVELS),
      tidy: tidyWord,
    },
    timeoutSeconds: {
      description: 'How long a model may stay silent. "auto" follows Pi\'s httpIdleTimeoutMs.',
      expected: 'a number of seconds from 0.1 to 3600, or "auto"',
      schema: Type.Union([Type.Number({ minimum: 0.1, maximum: 3600 }), Type.Literal("auto")]),
      tidy: countOrWord,
    },
  },
  compaction: {
    narrative: {
      ...toggle,
      description: "False prunes: old tool output goes and the conversation stays, with no model and no cost.",
    },
    background: {
      description: 'Write narratives beside the agent\'s own requests. "auto" does, unless both models are local.',
      expected: 'true, false or "auto"',
      schema: Type.Union([Type.Boolean(), Type.Literal("auto")]),
      tidy: flag,
    },
    recordTokens: {
      description: 'The most that the record may take. With "auto" it grows to hold what you typed.',
      expected: 'a number of tokens from 200 to 100000, or "auto"',
      schema: Type.Union([Type.Number({ minimum: 200, maximum: 100_000 }), Type.Literal("auto")]),
      tidy: countOrWord,
    },
    instructions: {
      description: "Added to every narrative request.",
      expected: "text of at most 10,000 characters",
      schema: Type.String({ maxLength: 10_000 }),
      tidy: (value) => value,
    },
  },
  recall: {
    project: { ...toggle, description: "Let recall search the project's earlier sessions when it is asked to." },
  },
  handoff: {
    confirm: { ...toggle, description: "Ask before the agent's own handoff goes ahead. False is for unattended use." },
  },
};

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
