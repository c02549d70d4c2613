/** Promises 1 and 2: what must still be whole in each request. */
import { countTokens } from "@pi-compact-kit/testkit";
import { branchAt, isCompaction, isEarly, isRivals, textOf, triggerOf } from "./branches.ts";
import { tokenizer } from "./provider.ts";
import { trueWindowOf } from "./scenario.ts";
import { TEMPLATE, textsOf } from "./texts.ts";

/** Pi's margin, and room for a reply. */
const RESERVED = 5600;
/** A size that no reply has confirmed may be a third too low, so a compaction cannot plan to use more than this. */
const SURE_SHARE = 0.75;
/** auto-compact alone cannot write a summary. It only waits rather than cut a message larger than this. */
const LONG_TOKENS = 260;
/** The least that a summary takes, with its headings. */
const SUMMARY_TOKENS = 500;
const IMAGE_TOKENS = 1200;

const sum = (list, size) => list.reduce((total, item) => total + size(item), 0);

/** What opened the latest run on a branch, its steering, and the answer just before it. */
function workInHand(branch, texts) {
  const messages = branch.filter(({ type, message }) => /^(custom_)?message$/.test(type) && message?.role !== "system");
  const saidIn = (entry) => texts.filter(({ text }) => textOf(entry).includes(text));
  const start = messages.findLastIndex((entry) => saidIn(entry).some(({ opens }) => opens));
  const own = messages.slice(start).flatMap((entry) => saidIn(entry).filter(({ opens, steers }) => opens || steers));
  const before = messages[start - 1];
  return [
    ...own.map((one) => (one.relayed ? { ...one, name: `all of ${one.name}`, text: TEMPLATE + one.text } : one)),
    ...(before?.message?.stopReason === "stop" ? [{ name: `answer ${before.id}`, text: textOf(before) }] : []),
  ];
}

/** Every loss of the user's words or of the work in hand that the promises do not allow, in words. */
export function losses(scenario, { entries, requests }) {
  const texts = textsOf(scenario);
  const count = tokenizer(scenario);
  const hasRecord = scenario.kit !== "auto-compact";
  const faults = [];
  /** By compaction, what the requests after it lacked. Each loss is judged once, when it first shows. */
  const lacked = new Map();

  for (const request of requests.filter(({ kind }) => kind === "turn")) {
    const { text: sent, messages } = request;
    const branch = branchAt(entries, request.startedAt);
    const compactions = branch.filter(isCompaction);
    const known = compactions.findLastIndex(({ id }) => lacked.has(id));
    const suspects = compactions.slice(Math.min(known + 1, compactions.length - 1));
    const before = lacked.get(compactions[known]?.id) ?? new Set();

    const said = branch.map((entry) => (entry.type === "branch_summary" ? entry.summary : textOf(entry))).join("\n");
    const typed = texts.filter(({ author, text }) => author === "user" && said.includes(text));
    const work = workInHand(branch, texts);
    const images = sum(messages, (message) => message.images ?? 0);
    const lacks = (one) => !sent.includes(one.text);
    const lostWords = typed.filter(lacks);
    const lostWork = work.filter((one) => lacks(one) || images < one.images);
    const isNew = ({ name }) => !before.has(name);
    const names = [...lostWords, ...lostWork].map(({ name }) => name);
    if (compactions.length > 0) lacked.set(compactions.at(-1).id, new Set(names));
    if (suspects.some(isRivals)) continue;

    const early = suspects.every((one) => isEarly(entries, one));
    const models = suspects.map(
      (one) => branch.slice(0, branch.indexOf(one)).findLast(({ type }) => type === "model_change")?.modelId,
    );
    const window = Math.min(...[request.model, ...models].map((model) => trueWindowOf(scenario, model ?? "main")));
    const refused = suspects.filter((one) => triggerOf(entries, one) === "overflow");
    const room = Math.min(window - RESERVED, ...refused.map(({ tokensBefore }) => tokensBefore)) * SURE_SHARE;
    const sizeOf = (list) => sum(list, (one) => count(one.text) + (one.images ?? 0) * IMAGE_TOKENS);
    const where = `turn ${request.index}, after ${early ? "an early" : "a forced"} compaction,`;

    // Bytes, since most tokenizers charge more for other scripts.
    const fitATenth = sum(typed, ({ text }) => Buffer.byteLength(text) / 3) <= window / 10;
    const wordsFit = fitATenth && request.inputTokens + sizeOf(lostWords) <= room;
    if (hasRecord && scenario.threshold === "auto" && (early || wordsFit))
      faults.push(...lostWords.filter(isNew).map(({ name }) => `promise 1: ${where} lacks ${name}`));

    // The summary and the tail give way to the work in hand. The system prompt and the newest turn do not.
    const newest = messages.slice(
      Math.max(
        1,
        messages.findLastIndex(({ role }) => role === "assistant"),
      ),
    );
    const fixed = count(request.system + JSON.stringify(request.tools));
    const workFits = fixed + SUMMARY_TOKENS + sizeOf(newest) + sizeOf(work) <= room;
    const isProtected = (one) =>
      hasRecord ? early || workFits : early && one.task && (one.images > 0 || countTokens(one.text) > LONG_TOKENS);
    faults.push(
      ...lostWork
        .filter(isNew)
        .filter(isProtected)
        .map(({ name }) => `promise 2: ${where} lacks ${name}`),
    );
  }
  return faults;
}
