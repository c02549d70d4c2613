/** Promises 1 to 3: what code may state in a request, as against what it must keep. */
import { branchAt, isCompaction, textOf } from "./branches.ts";
import { CANCELLED, PRIVATE, textsOf, WITHDRAWN } from "./texts.ts";

const IN_HAND = /^<work_in_hand>.*?<\/work_in_hand>/gms;
const SUMMARY = /<summary>.*?<\/summary>/gs;
const UNDER_USER = /^User(?: \(.*?\))?: (?:<user_said>[\s\S]*?<\/user_said>|.*)/gm;

const all = (text, pattern) => (text.match(pattern) ?? []).join("\n");

/** What belongs to the run that was under way at the latest compaction. Between runs, that is nothing. */
function runAtCompaction(branch, texts) {
  const at = branch.findLastIndex(isCompaction);
  const openerIn = (entry) => texts.find(({ opens, mark }) => opens && textOf(entry).includes(mark));
  const next = branch.slice(at).find((entry) => entry.message?.role === "assistant" || openerIn(entry));
  const opensNext = next && openerIn(next);
  const { task } = branch.slice(0, at).map(openerIn).findLast(Boolean) ?? {};
  // Pi runs a follow-up as part of the run that it follows.
  return opensNext && !opensNext.follows ? [] : texts.filter((one) => one.task === task);
}

function checkTurn(scenario, texts, sent, branch) {
  const inHand = all(sent, IN_HAND);
  const summaries = all(sent.replace(IN_HAND, ""), SUMMARY);
  const underUser = all(summaries, UNDER_USER);
  const current = runAtCompaction(branch, texts);
  const said = branch.flatMap((entry) => texts.filter(({ mark }) => textOf(entry).includes(mark)));
  const typed = said.filter(({ author, relayed }) => author === "user" && !relayed);
  const places = typed.map(({ mark }) => underUser.indexOf(mark)).filter((place) => place >= 0);
  const planning = said.findLast(({ opens }) => opens)?.task.id <= scenario.plansUntil;
  return [
    places.some((place, index) => place < places[index - 1]) && "promise 1: the user's words are out of order",
    ...texts
      .filter((one) => one.task && inHand.includes(one.mark) && !current.includes(one))
      .map(({ name }) => `promise 2: ${name} is presented as the work in hand after its run`),
    ...texts
      .filter(({ author, mark }) => author === "extension" && underUser.includes(mark))
      .map(({ name }) => `promise 3: ${name} is put in the user's mouth`),
    ...typed
      .filter(({ mark }) => summaries.includes(mark) && !underUser.includes(mark))
      .map(({ name }) => `promise 3: ${name} is quoted, but not as the user's`),
    summaries.split("\n").some((line) => line.includes(CANCELLED) && !line.includes("cancelled")) &&
      "promise 3: a cancelled command is not said to be",
    !planning && sent.includes(WITHDRAWN) && "promise 3: a notice that was withdrawn is there",
  ];
}

/** Everything false that a request states, in words. Each is given once, with the first request that has it. */
export function falsehoods(scenario, { entries, requests }) {
  const texts = textsOf(scenario);
  const faults = new Map();
  for (const { kind, index, text, startedAt } of requests) {
    const found = [
      ...(kind === "turn" ? checkTurn(scenario, texts, text, branchAt(entries, startedAt)) : []),
      text.includes(CANCELLED) && !text.includes("cancelled") && "promise 3: nothing says that a command was cancelled",
      text.includes(PRIVATE) && "promise 3: a `!!` command is sent",
    ];
    for (const fault of found) if (fault && !faults.has(fault)) faults.set(fault, `${fault} (${kind} ${index})`);
  }
  return [...faults.values()];
}
