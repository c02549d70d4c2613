import type { ExtensionAPI, ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { type CompactionCard, compactionCard, currentSummary, summaryRevision } from "@pi-compact-kit/core/compaction";
import { formatTokens } from "@pi-compact-kit/core/host";
import { type Card, outputPad, renderCard } from "@pi-compact-kit/core/ui";

const TRIGGERS = {
  "auto-compact": "past the threshold",
  manual: "manual",
  threshold: "window nearly full",
  overflow: "overflow",
};

const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;
const dollars = (cost: number) => `$${cost.toFixed(3)}`;

const count = (n: number, one: string, many = `${one}s`) => (n > 0 ? [`${n} ${n === 1 ? one : many}`] : []);

/**
 * The card that the chat shows after a compaction.
 *
 * @param expandKey Makes it two lines at 80 columns, which name this key for the rest.
 */
export function describeCompaction(card: CompactionCard, expandKey?: string): Card {
  const why = `${card.paid ? "cheaper this way" : TRIGGERS[card.trigger]}${card.midRun ? ", mid-run" : ""}`;
  const { shortenedUserMessages: shortened, omittedUserMessages: omitted } = card.holds;
  const lost = [shortened > 0 && `${shortened} shortened`, omitted > 0 && `${omitted} left out`].filter(Boolean);
  const problems = [...(card.failure ? [card.failure] : []), ...card.problems];
  const warnings = [
    ...(lost.length > 0 ? [`Your messages: ${lost.join(", ")}`] : []),
    ...count(problems.length, "problem"),
  ];
  // Two warnings fill the line.
  const news = [...warnings, describeNarrative(card)].slice(0, 2);

  return {
    title: "Compacted",
    color: warnings.length > 0 ? "warning" : undefined,
    text: `${formatTokens(card.tokensBefore)} → ~${formatTokens(card.tokensAfter)} tokens · ${why} · waited ${seconds(card.waitedMs)}`,
    details:
      expandKey === undefined ? [...problems, ...describeParts(card)] : [[...news, `${expandKey}: more`].join(" · ")],
  };
}

function describeNarrative({ catchingUp, model, cost }: CompactionCard): string {
  if (catchingUp) return "Narrative follows";
  return model ? `Narrative: ${dollars(cost)}` : "Narrative: none";
}

function describeParts(card: CompactionCard): string[] {
  const { notes, userMessages, shortenedUserMessages, omittedUserMessages, replies, calls, files } = card.holds;
  const shortened = shortenedUserMessages > 0 ? ` (${shortenedUserMessages} shortened)` : "";
  const holds = [
    ...count(notes, "pinned note"),
    ...(userMessages > 0 ? [`${userMessages} of ${userMessages + omittedUserMessages} user messages${shortened}`] : []),
    ...count(replies, "reply", "replies"),
    ...count(calls, "call"),
    ...count(files, "file"),
  ];
  const written = card.model && `${card.model} · ${dollars(card.cost)} · written in ${seconds(card.writingMs)}`;
  const sizes = card.parts.map(({ title, tokens }) => `${title} ${formatTokens(tokens)}`);
  return [
    `Narrative: ${card.catchingUp ? "follows when it has been written" : written || "none written, no cost"}`,
    `Record: ${holds.join(", ") || "empty"}`,
    ...(sizes.length > 0 ? [`Tokens: ${sizes.join(", ")}`] : []),
  ];
}

export function registerCards(pi: ExtensionAPI): void {
  // Pi gives renderers no context.
  let session: ExtensionContext["sessionManager"] | undefined;
  pi.on("session_start", (_event, ctx) => {
    session = ctx.sessionManager;
  });
  const summaryAt = ({ id }: SessionEntry) => currentSummary(session?.getBranch(id) ?? [])?.text;

  pi.registerEntryRenderer(compactionCard.type, (entry, { expanded, keyText }, theme) => {
    const stored = compactionCard.read(entry);
    if (!stored) return undefined;
    const card = describeCompaction(stored, expanded ? undefined : keyText("app.tools.expand"));
    const summary = expanded ? ["", summaryAt(entry) ?? ""] : [];
    return renderCard({ ...card, details: [...(card.details ?? []), ...summary] }, theme, outputPad(pi));
  });

  pi.registerEntryRenderer(summaryRevision.type, (entry, { expanded }, theme) => {
    const { caughtUp, summary = "" } = summaryRevision.read(entry) ?? {};
    if (!caughtUp) return undefined;
    const text = `${caughtUp.model} · ${dollars(caughtUp.cost)}`;
    return renderCard(
      { title: "Narrative caught up", text, details: expanded ? ["", summary] : [] },
      theme,
      outputPad(pi),
    );
  });
}
