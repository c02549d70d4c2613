import type { CompactionCard } from "@pi-compact-kit/core/compaction";
import { formatTokens } from "@pi-compact-kit/core/host";
import type { Card } from "@pi-compact-kit/core/ui";

const TRIGGERS = {
  "auto-compact": "auto-compact",
  manual: "manual",
  threshold: "window nearly full",
  overflow: "overflow",
};

/** The card that the chat shows after a compaction. */
export function describeCompaction(card: CompactionCard): Card {
  const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;
  const count = (n: number, what: string) => (n > 0 ? [`${n} ${what}${n === 1 ? "" : "s"}`] : []);
  const { notes, userMessages, omittedUserMessages, files } = card.holds;
  const holds = [
    ...count(notes, "pinned note"),
    ...(userMessages > 0 ? [`${userMessages} of ${userMessages + omittedUserMessages} user messages`] : []),
    ...count(files, "file"),
  ];
  const narrative = card.model
    ? `${card.model} · $${card.cost.toFixed(3)} · written in ${seconds(card.writingMs)}`
    : "none written, no cost";

  return {
    title: "Compacted",
    color: card.failure ? "warning" : undefined,
    text: `${formatTokens(card.tokensBefore)} → ~${formatTokens(card.tokensAfter)} tokens · ${TRIGGERS[card.trigger]}${card.midRun ? ", mid-run" : ""} · waited ${seconds(card.waitedMs)}`,
    details: [
      `Narrative: ${narrative}`,
      ...(card.failure ? [card.failure] : []),
      `Record: ${holds.join(", ") || "empty"}`,
    ],
  };
}
