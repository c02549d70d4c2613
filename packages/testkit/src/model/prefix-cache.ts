import { hash } from "node:crypto";
import { IMAGE_TOKENS } from "../tokens.ts";
import { messageParts, type Prompt, type TokenUsage } from "./request.ts";
import type { ServedModel } from "./spec.ts";

/** A request up to the end of one of its messages. The first prefix is the tools and the system prompt. */
export interface Prefix {
  key: string;
  tokens: number;
}

/** Every prefix of a prompt, shortest first. Keys are hashes, so a cache of them holds no conversation text. */
export function prefixesOf({ system, tools, messages }: Prompt, model: ServedModel): Prefix[] {
  let key = `${model.provider}/${model.id}`;
  let tokens = 0;
  const head = { role: "system", text: (tools.length ? JSON.stringify(tools) : "") + system, images: 0 };
  return [head, ...messages].map((message) => {
    const text = messageParts(message).join("");
    key = hash("sha1", key + message.role + text, "base64");
    tokens += model.countTokens(text) + (message.images ?? 0) * IMAGE_TOKENS;
    return { key, tokens };
  });
}

export function totalTokens(prefixes: Prefix[]): number {
  return prefixes.at(-1)?.tokens ?? 0;
}

/** Reads the longest prefix that `cache` has seen and writes the rest. Nothing expires. */
export function billCached(cache: Set<string>, prefixes: Prefix[]): TokenUsage {
  const hit = prefixes.findLastIndex(({ key }) => cache.has(key));
  for (const { key } of prefixes.slice(hit + 1)) cache.add(key);
  const cacheRead = prefixes[hit]?.tokens ?? 0;
  return { input: 0, output: 0, cacheRead, cacheWrite: totalTokens(prefixes) - cacheRead };
}
