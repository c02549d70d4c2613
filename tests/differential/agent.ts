import { fillerText, STAND_IN_SUMMARY } from "@pi-compact-kit/testkit";

/** The step of a prompt that follows a task, from the user's queue or the `followUp` neighbour. */
export const FOLLOW_UP = 99;

/** Ends each prompt (step 0) and each tool result. */
export const mark = (task, step, part = 0) => `<task ${task} step ${step} part ${part}>`;

export const promptText = ({ id, tokens }) => fillerText(tokens, mark(id, 0));

/** How far the work has got, from the text alone. A retry or a compaction therefore cannot shift the script. */
export function positionIn(text) {
  const marks = [...text.matchAll(/<task (\d+) step (\d+) part/g)].map(([, task, step]) => [+task, +step]);
  const [task, step] = marks.sort((one, other) => one[0] - other[0] || one[1] - other[1]).at(-1) ?? [0, 0];
  return { task, step };
}

export function nextReply(task, step) {
  if (!task) return { text: "I do not know what I was doing." };
  if (step === FOLLOW_UP) return { text: `Checked task ${task.id}.` };
  const calls = task.turns[step];
  if (!calls) return { text: fillerText(task.answerTokens, `Finished task ${task.id}.`) };
  return {
    toolCalls: calls.map((call, part) => ({
      name: call.file ? "peek" : "emit",
      arguments: { ...call, text: mark(task.id, step + 1, part) },
    })),
  };
}

export function summaryReply({ text }) {
  const { task, step } = positionIn(text);
  return { text: `${STAND_IN_SUMMARY}\n\nThe work had reached ${mark(task, step)}.` };
}

/** The prompt or the tool results that the agent is answering, as far as they have reached it whole. */
export function delivered({ messages }, task, step) {
  const has = (role, text, images = 0) =>
    messages.some((one) => one.role === role && one.text.includes(text) && (one.images ?? 0) >= images);
  if (!task || step === FOLLOW_UP) return [];
  if (step === 0) return has("user", promptText(task), task.images) ? [`the prompt of task ${task.id}`] : [];
  return task.turns[step - 1]
    .map(({ tokens = 0 }, part) => [tokens, mark(task.id, step, part)])
    .filter(([tokens, ending]) => has("tool", fillerText(tokens, ending)))
    .map(([, ending]) => `the result ${ending}`);
}
