import { buildSessionProjection, findCutPoint } from "@earendil-works/pi-coding-agent";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { chooseCut } from "../src/context/index.ts";
import { branches } from "./arbitrary-session.ts";

const tokens = fc.integer({ min: 0, max: 30_000 });
const messagesOf = (entries) => entries.flatMap(({ messages }) => messages);

test("any valid session gives a cut with no orphan call or result, within its budget", async () => {
  await fc.assert(
    fc.property(branches, tokens, tokens, tokens, (branch, keep, fit, max) => {
      const entries = buildSessionProjection(branch).entries.filter(
        ({ sourceEntry }) => sourceEntry.type !== "compaction",
      );
      const cut = chooseCut(entries, { keep, fit, max });
      const tail = messagesOf(entries.slice(cut.index));
      const calls = tail.flatMap((m) => (m.role === "assistant" ? m.content.filter((b) => b.type === "toolCall") : []));
      expect(tail.filter((m) => m.role === "toolResult").map((m) => m.toolCallId)).toEqual(calls.map(({ id }) => id));
      expect(cut.tailTokens).toBeLessThanOrEqual(Math.max(fit, max));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("with no bound on the tail, the cut is the one that Pi makes", async () => {
  await fc.assert(
    fc.property(branches, fc.integer({ min: 1, max: 30_000 }), (all, keep) => {
      const branch = all.filter(({ type }) => type !== "compaction" && type !== "context_edit");
      const linked = branch.map((entry, index) => ({ ...entry, parentId: branch[index - 1]?.id ?? null }));
      const { entries } = buildSessionProjection(linked);
      const pi = findCutPoint(linked, 0, linked.length, keep).firstKeptEntryIndex;
      expect(messagesOf(entries.slice(chooseCut(entries, { keep }).index)).length).toBe(
        messagesOf(entries.slice(pi)).length,
      );
    }),
    { seed: 2, numRuns: 300 },
  );
});
