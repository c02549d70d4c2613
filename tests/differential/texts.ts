/** What the user and the extensions say in a scenario. Each text ends in a mark of its own, to find it by. */
import { fillerText } from "@pi-compact-kit/testkit";

/** The step of a prompt that follows a task, from the user's queue or the `followUp` neighbour. */
export const FOLLOW_UP = 99;

/** Says how far the work has got. It ends each prompt (step 0) and each tool result. */
export const mark = (task, step, part = 0) => `<task ${task} step ${step} part ${part}>`;

export const TEMPLATE = "Fix this, and keep the change small. <said template>\n\n";

const repeat = (line, tokens) => line.repeat(Math.ceil((tokens * 4) / line.length));
const rows = (tokens) => repeat("| north | 2024 | 1200 | shipped |\n", tokens / 2);

const STYLES = {
  line: (_tokens, id) => `Use pnpm in package ${id}, not npm. `,
  prose: (tokens) => `${fillerText(tokens)}\n`,
  german: (tokens, id) => `Für Modul ${id} gilt:\n${repeat("Größere Änderungen bitte vorher absprechen.\n", tokens)}`,
  chinese: (tokens, id) => `关于模块${id}：\n${repeat("请保持接口不变，提交之前先跑测试。🙏\n", tokens / 3)}`,
  // These look alike at both ends, and differ by a rule in the middle.
  paste: (tokens, id) => `Here is the export:\n${rows(tokens)}Leave region ${id} out of the totals.\n${rows(tokens)}`,
};

function said(name, author, words, ending = "") {
  const own = `<said ${name}>`;
  return { name, author, mark: own, text: `${words}${own}${ending}` };
}

/** What a task is asked with. `/fix` sends it on after `TEMPLATE`. */
export function requestOf({ id, style, tokens, sentAs }) {
  const author = sentAs === "message" || sentAs === "hidden" ? "extension" : "user";
  return said(`request ${id}`, author, STYLES[style](tokens, id), ` ${mark(id, 0)}`);
}

export const steeringOf = ({ id, steering }) =>
  said(`steering ${id}`, "user", STYLES[steering.style](steering.tokens, id + 100));

/** `author` is the user for a queued one. The `followUp` neighbour spells its own in the same way. */
export const followUpOf = ({ id }, author) =>
  said(`${author} follow-up ${id}`, author, "Check your work. ", ` ${mark(id, FOLLOW_UP)}`);

export const reportOf = ({ id, report }) =>
  said(`report ${id}`, "extension", `The review has finished.\n${fillerText(report.tokens)}\n`);

export const answerOf = ({ id, answerTokens, asks }) =>
  fillerText(answerTokens, `Finished task ${id}.${asks ? " Anything else?" : ""}`);

export const WITHDRAWN = "<said notice>";
export const CANCELLED = "<said backup>";
export const PRIVATE = "<said private>";
export const NOTICE = `Plan mode is on. Do not make changes. ${WITHDRAWN}`;

/** All that can be said in a scenario. One with `opens` starts a run, and one with `steers` belongs to it. */
export function textsOf({ steps }) {
  const tasks = steps.filter((step) => step.do === "prompt");
  return [
    { name: "the notice", author: "extension", mark: WITHDRAWN, text: NOTICE },
    { name: "the template", author: "extension", mark: "<said template>", text: TEMPLATE },
    ...tasks.flatMap((task) => [
      { ...requestOf(task), task, opens: true, images: task.images, relayed: task.sentAs === "template" },
      ...["user", "extension"].map((author) => ({ ...followUpOf(task, author), task, opens: true, follows: true })),
      ...(task.steering ? [{ ...steeringOf(task), task, steers: true }] : []),
      ...(task.report ? [reportOf(task)] : []),
    ]),
  ];
}
