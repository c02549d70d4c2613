import { buildSessionProjection, estimateTokens } from "@earendil-works/pi-coding-agent";
import { positionIn } from "./agent.ts";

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
  requests.reduce(
    (sum, { kind, status, inputTokens }) => sum + (kind === "summary" && (status ?? 200) === 200 ? inputTokens : 0),
    0,
  );

/** Every way in which the session went worse with the kit than on plain Pi, in words. */
export function compare(scenario, plain, kit) {
  const missing = (key) => [...plain[key]].filter((item) => !kit[key].has(item));
  const compactions = kit.branch.filter(({ type }) => type === "compaction");
  const written = kit.branch.reduce((sum, { message }) => sum + (message ? estimateTokens(message) : 0), 0);
  return [
    ...missing("finished").map((answer) => `only Pi got to "${answer}"`),
    ...missing("delivered").map((item) => `only Pi delivered ${item}`),
    ...kit.refusals
      .filter(({ step }) => !plain.refusals.some((other) => other.step === step))
      .map(({ step, error }) => `${step} failed: ${error}`),
    ...kit.compacts.filter((outcome, index) => plain.compacts[index] === "done" && !/^(done|needless)$/.test(outcome)),
    ...kit.errors.map(({ event, error }) => `extension error in ${event}: ${error}`),
    ...kit.exitCodes.filter(Boolean).map((code) => `Pi exited with ${code}`),
    ...kit.requests
      .filter(({ refused }) => refused && refused !== "overflow")
      .map(({ refused }) => `sent an ${refused}`),
    ...[...kit.misled].filter((at) => !plain.misled.has(at)).map((at) => `"same as before" about lost text at ${at}`),
    ...compactions
      .filter((entry) => kit.silent.has(entry.id) && piCouldCompact(kit.branch.slice(0, kit.branch.indexOf(entry))))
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
export function timeline({ requests, branch }) {
  const sent = requests.map(({ kind, model, text, inputTokens, maxTokens, status, aborted, startedAt }) => {
    const { task, step } = positionIn(text);
    const line = `${kind} ${task}.${step} to ${model}, ${inputTokens} + ${maxTokens}: ${aborted ? "aborted" : status}`;
    return { at: startedAt, line };
  });
  const stored = branch.flatMap(({ type, timestamp, message, data, tokensBefore, fromHook }) => {
    const line =
      (type === "compaction" && `COMPACTED by ${fromHook ? "an extension" : "Pi"} at ${tokensBefore}`) ||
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
