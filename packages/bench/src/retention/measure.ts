import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { createRecall } from "@pi-compact-kit/core/recall";
import type { ModelRequest } from "@pi-compact-kit/testkit";
import { compact } from "./compact.ts";
import { findWanted, namesIn, textOf, type Wanted } from "./needed.ts";

export interface Share {
  found: number;
  of: number;
}

export interface Retained {
  names: Share;
  userMessages: Share;
  contextTokens: number;
}

export interface Measurement {
  pi: Retained;
  kit: Retained;
  recall: { names: Share; errorLines: Share };
}

const ERROR_LINE = /\b(?:error|fail(?:ed|ure)?|exception|cannot)\b/i;
const ERROR_SAMPLES = 20;

/** Compacts the first `cut` entries with plain Pi and with custom-compaction, and looks at the next request of each. */
export async function measureCut(entries: SessionEntry[], cut: number, summaries: string[]): Promise<Measurement> {
  const wanted = findWanted(entries, cut);
  const pi = await compact("pi", entries.slice(0, cut), summaries);
  // Pi asks twice for a split turn and the kit once, so the kit's one reply holds all that Pi was given.
  const narrative = summaries.slice(0, pi.summaryRequests).join("\n\n");
  const kit = await compact("kit", entries.slice(0, cut), narrative ? [narrative] : []);
  return {
    pi: retained(wanted, pi.request),
    kit: retained(wanted, kit.request),
    recall: await measureRecall(wanted, kit.branch),
  };
}

function retained({ names, userMessages }: Wanted, { text, inputTokens }: ModelRequest): Retained {
  const present = namesIn(text);
  return {
    names: { found: names.filter((name) => present.has(name)).length, of: names.length },
    userMessages: { found: userMessages.filter((message) => text.includes(message)).length, of: userMessages.length },
    contextTokens: inputTokens,
  };
}

/** A search succeeds when one of its top three is a compacted entry that holds what was asked for. */
async function measureRecall({ compacted, names }: Wanted, branch: SessionEntry[]): Promise<Measurement["recall"]> {
  const recall = createRecall();
  const search = async (queries: string[]) => {
    let found = 0;
    for (const query of queries) {
      const top = (await recall(branch, { query })).excerpts.slice(0, 3).map(({ id }) => id);
      if (compacted.some((item) => top.includes(item.entryId) && textOf(item).includes(query))) found++;
    }
    return { found, of: queries.length };
  };

  const output = compacted.flatMap((item) => (item.kind === "result" ? item.text.split("\n") : []));
  const errors = [...new Set(output.map((line) => line.trim()))].filter(
    (line) => line.length >= 20 && line.length <= 200 && ERROR_LINE.test(line),
  );
  const sampled = errors.filter((_line, index) => index % Math.ceil(errors.length / ERROR_SAMPLES) === 0);
  return { names: await search(names), errorLines: await search(sampled) };
}
