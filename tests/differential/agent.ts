import { fillerText, STAND_IN_SUMMARY } from "@pi-compact-kit/testkit";
import { answerOf, FOLLOW_UP, mark, requestOf } from "./texts.ts";

export const marksIn = (text) => text.match(/<task \d+ step \d+ part \d+>/g) ?? [];

/** How far the work has got, from the text alone. A retry or a compaction therefore cannot shift the script. */
export function positionIn(text) {
  const marks = [...text.matchAll(/<task (\d+) step (\d+) part/g)].map(([, task, step]) => [+task, +step]);
  const [task, step] = marks.sort((one, other) => one[0] - other[0] || one[1] - other[1]).at(-1) ?? [0, 0];
  return { task, step };
}

/** The paths and contents of the files that a task needs in view all at once. */
export const filesOf = ({ id, needs }) =>
  Array.from({ length: needs?.files ?? 0 }, (_, index) => [
    `src/task-${id}/part-${index + 1}.txt`,
    // Pi's summarizer reads only the start of a result.
    `${mark(id, 0, index + 1)}\n${fillerText(needs.tokens)}`,
  ]);

/** @param calls How many calls the agent has made for this task. */
export function nextReply({ messages }, task, step, calls) {
  if (!task) return { text: "I do not know what I was doing." };
  if (step === FOLLOW_UP) return { text: `Checked task ${task.id}.` };

  const [path] = filesOf(task).find(([, contents]) => !messages.some(({ text }) => text.includes(contents))) ?? [];
  if (path && calls >= task.needs.files * 3) return { text: "I keep losing sight of the files, and give up." };
  if (path) {
    const { tool } = task.needs;
    return { toolCalls: [{ name: tool, arguments: tool === "read" ? { path } : { command: `cat ${path}` } }] };
  }

  if (!task.turns[step]) return { text: answerOf(task) };
  return {
    toolCalls: task.turns[step].map((call, part) => ({
      name: call.file ? "peek" : "emit",
      arguments: { ...call, text: mark(task.id, step + 1, part) },
    })),
  };
}

/** It quotes nothing, so whatever else a summary holds was put there by code. */
export function summaryReply({ text, index }) {
  const { task, step } = positionIn(text);
  return { text: `${STAND_IN_SUMMARY}\n\nThe work had reached ${mark(task, step)}. <narrative ${index}>` };
}

/** The summary requests whose replies are in a text, by their index. */
export const narrativesIn = (text) => [...text.matchAll(/<narrative (\d+)>/g)].map(([, index]) => +index);

/** The prompt or the tool results that the agent is answering, as far as they have reached it whole. */
export function delivered({ messages }, task, step) {
  const has = (role, text, images = 0) =>
    messages.some((one) => one.role === role && one.text.includes(text) && (one.images ?? 0) >= images);
  if (!task || step === FOLLOW_UP) return [];
  if (step === 0) return has("user", requestOf(task).text, task.images) ? [`the prompt of task ${task.id}`] : [];
  return task.turns[step - 1]
    .map(({ tokens = 0 }, part) => [tokens, mark(task.id, step, part)])
    .filter(([tokens, ending]) => has("tool", fillerText(tokens, ending)))
    .map(([, ending]) => `the result ${ending}`);
}
