import { hash } from "node:crypto";
import { IMAGE_TOKENS } from "../tokens.ts";
import { messageParts, type Prompt, type TokenUsage } from "./request.ts";
import type { ServedModel } from "./spec.ts";

/** A request up to the end of one of its messages. The first prefix is the tools and the system prompt. */
export interface Prefix {
  key: string;
  tokens: number;
}

/** One message as a cache sees it. */
export interface Segment {
  role: string;
  text: string;
  images: number;
}

export function segmentsOf({ system, tools, messages }: Prompt): Segment[] {
  return [
    { role: "system", text: (tools.length ? JSON.stringify(tools) : "") + system, images: 0 },
    ...messages.map((one) => ({ role: one.role, text: messageParts(one).join(""), images: one.images ?? 0 })),
  ];
}

/** Every prefix of a prompt, shortest first. Keys are hashes, so a cache of them holds no conversation text. */
export function prefixesOf(prompt: Prompt, model: ServedModel): Prefix[] {
  let key = `${model.provider}/${model.id}`;
  let tokens = 0;
  return segmentsOf(prompt).map(({ role, text, images }) => {
    key = hash("sha1", key + role + text, "base64");
    tokens += model.countTokens(text) + images * IMAGE_TOKENS;
    return { key, tokens };
  });
}

export function totalTokens(prefixes: Prefix[]): number {
  return prefixes.at(-1)?.tokens ?? 0;
}

/** When each prefix expires, by its key. */
export type PrefixCache = Map<string, number>;

/** Reads the longest prefix that `cache` still holds, less the share to `miss`, and writes the rest. */
export function billCached(
  cache: PrefixCache,
  prefixes: Prefix[],
  { now, lifetimeSeconds = Infinity, miss = 0 }: { now: number; lifetimeSeconds?: number; miss?: number },
): TokenUsage {
  const hit = prefixes.findLast(({ key }) => (cache.get(key) ?? -Infinity) >= now);
  for (const { key } of prefixes) cache.set(key, now + lifetimeSeconds * 1000);
  const cacheRead = Math.round((hit?.tokens ?? 0) * (1 - miss));
  return { input: 0, output: 0, cacheRead, cacheWrite: totalTokens(prefixes) - cacheRead };
}
