import { formatTokens, plainText } from "@pi-compact-kit/core/host";
import { countTokens } from "@pi-compact-kit/core/transcript";
import { sum } from "../statistics.ts";
import { formatTable } from "../table.ts";
import type { Result } from "./trial.ts";

const LEGEND = `Facts kept: the share of a reference's facts that the answer states, as a mean over the questions. The answers were
written from the summary alone, and graded blind. Summary: estimated tokens. Typed: the user's distinct
messages in the part that was asked about which the summary has word for word, counted by code. Missed: question
numbers, with the facts stated.`;

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;
const tokensOf = ({ summary }: Result) => countTokens(summary);
const numberOf = ({ id }: { id?: unknown }, index: number) => plainText(`${id ?? index + 1}`);

function score(results: Result[]): number {
  const shares = results.flatMap(({ marks }) => marks.map(({ stated, facts }) => stated / facts));
  return sum(shares) / shares.length;
}

function typed(results: Result[]): string {
  return `${sum(results.map(({ typed }) => typed.found))}/${sum(results.map(({ typed }) => typed.of))}`;
}

export function formatReport(results: Result[], model: string): string {
  const totals = [...Map.groupBy(results, ({ side }) => side.name)].map(([name, own]) => {
    const worst = own.reduce((a, b) => (score([b]) < score([a]) ? b : a));
    const sizes = own.map(tokensOf);
    return [
      name,
      own.length,
      sum(own.map(({ marks }) => marks.length)),
      percent(score(own)),
      `${percent(score([worst]))} ${worst.trial.name}`,
      formatTokens(sum(sizes) / sizes.length),
      formatTokens(Math.max(...sizes)),
      typed(own),
    ];
  });
  const sessions = results.map((result) => [
    result.trial.name,
    result.side.name,
    result.compactions,
    percent(score([result])),
    tokensOf(result),
    typed([result]),
    result.marks
      .flatMap((mark, index) =>
        mark.stated < mark.facts ? `#${numberOf(mark, index)} ${mark.stated}/${mark.facts}` : [],
      )
      .join(", ") || "none",
  ]);
  const warnings = results.flatMap(({ trial, side, warnings }) =>
    warnings.map((warning) => plainText(`- ${trial.name}, ${side.name}: ${warning}`)),
  );
  return [
    `# Probes: model-written questions, model-graded answers\n\nModel: ${model}. Window: 200K.`,
    LEGEND,
    "## Total",
    formatTable(["Side", "Sessions", "Questions", "Facts kept", "Worst", "Summary", "Largest", "Typed"], totals),
    "## Each session",
    formatTable(["Session", "Side", "Compactions", "Facts kept", "Summary", "Typed", "Missed"], sessions),
    ...(warnings.length > 0 ? ["## Warnings while compacting", warnings.join("\n")] : []),
  ].join("\n\n");
}

/** Every question of one trial with each side's answer and grade, for a person to check. */
export function formatAnswers(results: Result[]): string {
  const blocks = (results[0]?.marks ?? []).map((mark, index) => {
    const answers = results.map(({ side, marks }) => {
      const own = marks[index];
      return `- **${side.name}** (${own?.stated}/${own?.facts}): ${own?.given}`;
    });
    return `## ${numberOf(mark, index)}. ${mark.question}\n\nReference: ${mark.answer}\n\n${answers.join("\n")}`;
  });
  return `${["# Model-written answers, model-graded", ...blocks].join("\n\n")}\n`;
}
