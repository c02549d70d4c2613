/** Promise 5: no harm. */
import { buildSessionProjection, estimateTokens } from "@earendil-works/pi-coding-agent";
import { positionIn } from "./agent.ts";
import { branchTo, isCompaction } from "./branches.ts";

const PI_TAIL = 20_000;

/** Pi cuts only where a message and its tool results lie wholly before its tail. */
function piCouldCompact(branch) {
  const history = buildSessionProjection(branch).messages.filter(
    ({ role }) => !/^(system|compactionSummary)$/.test(role),
  );
  const second = history.findIndex(({ role }, index) => index > 0 && role !== "toolResult");
  return second > 0 && history.slice(second).reduce((sum, message) => sum + estimateTokens(message), 0) > PI_TAIL;
}

const summarized = ({ requests }) =>
  requests
    .filter(({ kind, status = 200 }) => kind === "summary" && status === 200)
    .reduce(
      (sum, { inputTokens, readTokens, usage }) => sum + (readTokens ?? inputTokens - (usage?.cacheRead ?? 0)),
      0,
    );

/** The requests that the server turned down for their shape. */
const malformed = ({ requests }) =>
  new Set(
    requests
      .filter(({ refused }) => refused && refused !== "overflow")
      .map(({ kind, refused, text }) => `${refused} in a ${kind} of task ${positionIn(text).task}`),
  );

/** The turns that only added to the one before, and found most of that gone from the server's one slot. */
function evicted({ requests, failedSummaries }) {
  const turns = requests.filter(({ kind, readTokens }) => kind === "turn" && readTokens !== undefined);
  return turns.filter((turn, index) => {
    const last = turns[index - 1];
    if (last?.model !== turn.model || !turn.text.startsWith(last.text)) return false;
    const between = requests.slice(requests.indexOf(last), requests.indexOf(turn));
    const failed = between.some((one) => one.refused || failedSummaries.has(one));
    return !failed && turn.inputTokens - turn.readTokens < last.inputTokens / 2;
  });
}

/** Every way in which the session went worse with the kit than on plain Pi, in words. */
export function compare(scenario, plain, kit) {
  const missing = (key) => [...plain[key]].filter((item) => !kit[key].has(item));
  const compactions = kit.entries.filter(isCompaction);
  const written = kit.entries.reduce((sum, { message }) => sum + (message ? estimateTokens(message) : 0), 0);
  return [
    ...missing("finished").map((answer) => `only Pi got to "${answer}"`),
    ...missing("delivered").map((item) => `only Pi delivered ${item}`),
    ...kit.refusals
      .filter(({ step }) => !plain.refusals.some((other) => other.step === step))
      .map(({ step, error }) => `${step} failed: ${error}`),
    ...kit.compacts.filter((outcome, index) => plain.compacts[index] === "done" && !/^(done|needless)$/.test(outcome)),
    // A failed /tree is among the refusals.
    ...kit.errors
      .filter(({ extensionPath }) => extensionPath !== "command:testkit-tree")
      .map(({ event, error }) => `extension error in ${event}: ${error}`),
    ...kit.exitCodes.filter(Boolean).map((code) => `Pi exited with ${code}`),
    ...[...malformed(kit).difference(malformed(plain))].map((fault) => `refused: ${fault}`),
    ...[...kit.calls]
      .filter(([id, calls]) => plain.finished.has(`Finished task ${id}`) && calls > plain.calls.get(id) * 1.5)
      .map(([id, calls]) => `made ${calls} calls for task ${id}; Pi ${plain.calls.get(id)}`),
    ...evicted(kit)
      .slice(evicted(plain).length)
      .map(({ index, readTokens }) => `turn ${index} had to read ${readTokens} tokens again`),
    ...[...kit.misled].filter((at) => !plain.misled.has(at)).map((at) => `"same as before" about lost text at ${at}`),
    ...compactions
      .filter((entry) => kit.silent.has(entry.id) && piCouldCompact(branchTo(kit.entries, entry).slice(0, -1)))
      .map(({ tokensBefore }) => `compacted silently at ${tokensBefore} tokens, where Pi had something to cut`),
    ...compactions
      .filter(({ id }) => scenario.neighbours.includes("veto") && !kit.silent.has(id))
      .map(({ tokensBefore }) => `compacted at ${tokensBefore} tokens against a veto`),
    ...(summarized(kit) > Math.max(summarized(plain), written) * 2
      ? [`paid to summarize ${summarized(kit)} tokens of a session of ${written}; Pi ${summarized(plain)}`]
      : []),
  ];
}

/** What one side did, in order, for reading a failure. */
export function timeline({ requests, entries }) {
  const sent = requests.map(({ kind, index, model, text, inputTokens, maxTokens, status, aborted, startedAt }) => {
    const { task, step } = positionIn(text);
    const line = `${kind} ${index} at ${task}.${step} to ${model}, ${inputTokens} + ${maxTokens}: ${aborted ? "aborted" : status}`;
    return { at: startedAt, line };
  });
  const stored = entries.flatMap(({ type, timestamp, message, data, tokensBefore, fromHook }) => {
    const line =
      (type === "compaction" && `COMPACTED by ${fromHook ? "an extension" : "Pi"} at ${tokensBefore}`) ||
      (type === "branch_summary" && "/tree") ||
      (message?.stopReason === "length" && "cut short") ||
      message?.errorMessage ||
      (data?.event && [data.event, data.trigger, data.kind, data.cause].filter(Boolean).join(" "));
    return line ? { at: Date.parse(timestamp), line: `  ${line.slice(0, 140)}` } : [];
  });
  return [...sent, ...stored]
    .sort((one, other) => one.at - other.at)
    .map(({ line }) => line)
    .join("\n");
}
