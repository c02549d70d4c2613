import { formatTokens } from "@pi-compact-kit/core/host";
import { formatTable } from "../table.ts";
import type { Measurement, Share } from "./measure.ts";
import type { Repeated } from "./repeat.ts";

export interface Row extends Measurement {
  session: string;
  tokens: number;
}

const COLUMNS = ["Names: Pi", "kit", "Messages: Pi", "kit", "Context: Pi", "kit", "Extra"];
const SHARES: ((row: Row) => Share)[] = [
  (row) => row.pi.names,
  (row) => row.kit.names,
  (row) => row.pi.userMessages,
  (row) => row.kit.userMessages,
];

const fraction = ({ found, of }: Share) => (of > 0 ? `${found}/${of}` : "-");
const percent = (share: number) => (Number.isNaN(share) ? "-" : `${(share * 100).toFixed(1)}%`);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const signed = (tokens: number) => `${tokens < 0 ? "-" : "+"}${Math.abs(Math.round(tokens))}`;
const extra = ({ pi, kit }: Row) => kit.contextTokens - pi.contextTokens;

function sizes(rows: Row[]): string[] {
  const size = (side: "pi" | "kit") => formatTokens(mean(rows.map((row) => row[side].contextTokens)));
  return [size("pi"), size("kit"), signed(mean(rows.map(extra)))];
}

/** A cut with nothing to keep does not count towards a mean. */
function means(rows: Row[]): string[] {
  const shares = SHARES.map((pick) => rows.map(pick).filter(({ of }) => of > 0));
  return [...shares.map((some) => percent(mean(some.map(({ found, of }) => found / of)))), ...sizes(rows)];
}

/** Each cut, the mean of each session that has several, and the mean over all cuts. */
export function retentionTable(rows: Row[]): string {
  const lines = [...Map.groupBy(rows, ({ session }) => session)].flatMap(([session, own]) => [
    ...own.map((row) => [
      session,
      formatTokens(row.tokens),
      ...SHARES.map((pick) => fraction(pick(row))),
      ...sizes([row]),
    ]),
    ...(own.length > 1 ? [[session, "mean", ...means(own)]] : []),
  ]);
  const table = formatTable(["Session", "Cut", ...COLUMNS], [...lines, ["all", "mean", ...means(rows)]]);
  return `${table}\n\nLargest extra context: ${signed(Math.max(...rows.map(extra)))} tokens.`;
}

export function recallTable(rows: Row[]): string {
  const total = (some: Row[], kind: keyof Row["recall"]) => {
    const sum = (key: keyof Share) => some.reduce((count, { recall }) => count + recall[kind][key], 0);
    return [fraction({ found: sum("found"), of: sum("of") }), percent(sum("found") / sum("of"))];
  };
  const groups = [...Map.groupBy(rows, ({ session }) => session), ["all", rows] as const];
  return formatTable(
    ["Session", "Needed names", "Share", "Error lines", "Share"],
    groups.map(([session, own]) => [session, ...total(own, "names"), ...total(own, "errorLines")]),
  );
}

export function repeatTable(rows: (Repeated & { session: string })[]): string {
  return formatTable(
    ["Session", "Compactions", "Pinned notes", "First message"],
    rows.map((row) => [
      row.session,
      row.compactions,
      fraction(row.notes),
      row.firstMessageIntact ? "intact" : "not intact",
    ]),
  );
}
