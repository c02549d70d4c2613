import { createHash } from "node:crypto";

const QUIRKS = [
  "serial",
  "maxTokens",
  "bodyLimit",
  "header",
  "boundThinking",
  "noUsage",
  "dense",
  "outages",
  "slowSummaries",
  "failingSummaries",
  "ownHistory",
  "overstatedWindow",
  "strictTemplate",
  "local",
  "oneSlot",
];
const NEIGHBOURS = ["readCache", "rival", "pruner", "slowHook", "followUp", "planMode"];
const WINDOWS = [16_000, 24_000, 32_000, 32_000, 48_000, 64_000, 64_000, 128_000, 128_000, 200_000];
const APIS = ["anthropic-messages", "openai-responses", "openai-completions"];

export const MODELS = ["main", "other"];
export const windowOf = ({ windows }, model) => windows[MODELS.indexOf(model)];

/** What the provider really takes. */
export const trueWindowOf = (scenario, model) =>
  windowOf(scenario, model) * (scenario.quirks.includes("overstatedWindow") ? 0.6 : 1);

/** Free, and like every model here on a loopback address. */
export const isLocal = ({ quirks }) => quirks.includes("local") || quirks.includes("oneSlot");

function createDice(seed) {
  let rolls = 0;
  const next = () => createHash("sha256").update(`${seed} ${rolls++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (least, most) => Math.floor(least + next() * (most - least + 1));
  return { between, chance: (odds) => next() < odds, pick: (list) => list[between(0, list.length - 1)] };
}

/** One session as plain data: what the user does, what the agent will call, and the world around them. */
export function makeScenario(seed) {
  const { between, chance, pick } = createDice(seed);
  const some = (names, odds) => names.filter(() => chance(odds));
  const window = pick(WINDOWS);
  const share = (least, most) => between(window * least, window * most);
  const rolled = some(QUIRKS, 0.14);
  // Under a strict template, whatever leaves two user turns in a row would end plain Pi's session too.
  const strict = rolled.includes("strictTemplate");
  const clashes = [strict && ["outages", "boundThinking", "planMode"], rolled.includes("oneSlot") && "serial"].flat();
  const quirks = rolled.filter((name) => !clashes.includes(name));
  const neighbours = some(NEIGHBOURS, 0.16).filter((name) => !clashes.includes(name));
  // A veto ends most sessions early, on both sides.
  if (chance(0.06)) neighbours.push("veto");
  const api = strict ? "openai-completions" : quirks.includes("boundThinking") ? "anthropic-messages" : pick(APIS);
  const thinking = quirks.includes("boundThinking") || (api !== "openai-completions" && chance(0.3));
  /** A script that calls `pi -c -p` again and again. */
  const scripted = chance(0.12);
  const pasteOdds = pick([0.1, 0.1, 0.7]);

  const call = () => {
    if (neighbours.includes("readCache") && chance(0.35)) return { file: between(1, 2) };
    return { tokens: chance(0.1) ? share(0.15, 0.4) : chance(0.7) ? share(0.03, 0.1) : between(20, 400) };
  };
  const turn = () => Array.from({ length: chance(0.2) ? between(2, 3) : 1 }, call);
  const words = () => {
    if (chance(pasteOdds)) return { style: "paste", tokens: share(0.005, 0.03) };
    const style = pick(["line", "prose", "prose", "german", "chinese"]);
    return { style, tokens: style === "prose" && chance(0.2) ? share(0.1, 0.5) : between(10, 400) };
  };
  /** More than the threshold or nearly, and less than Pi's limit. */
  const workingSet = () => {
    const files = between(12, 18);
    return { files, tokens: Math.floor(share(0.4, 0.62) / files), tool: pick(["read", "read", "bash"]) };
  };
  const task = (id) => {
    const request = words();
    // A prompt on the command line has a size limit.
    const prints = (scripted || chance(0.08)) && request.tokens < 20_000;
    const needs = window >= 64_000 && !scripted && chance(0.12) ? workingSet() : undefined;
    const turns = Array.from({ length: needs || chance(0.2) ? 0 : between(1, scripted ? 3 : 7) }, turn);
    const mishap = (odds) => (chance(odds) && !needs ? between(0, turns.length) : undefined);
    const atHand = !prints && !strict;
    const escapeAt = mishap(atHand ? 0.15 : 0);
    const meanwhile = (odds) => atHand && turns.length > 0 && chance(odds) && { at: between(0, turns.length - 1) };
    const [steering, report] = [meanwhile(0.3), meanwhile(0.15)];
    const sentAs = prints ? "print" : pick([...Array(6).fill("typed"), "template", "message", "hidden"]);
    return {
      do: "prompt",
      id,
      sentAs,
      ...request,
      ...(sentAs === "template" && { style: "line" }),
      images: sentAs === "typed" && chance(quirks.includes("bodyLimit") ? 0.7 : 0.2) ? between(1, 3) : 0,
      queues: sentAs === "typed" && escapeAt === undefined && chance(0.25),
      turns,
      needs,
      steering: steering ? { ...steering, ...words(), tokens: between(10, 400) } : undefined,
      report: report ? { ...report, tokens: between(20, 600), display: chance(0.6) } : undefined,
      answerTokens: between(10, 900),
      asks: chance(0.3),
      escapeAt,
      outageAt: mishap(quirks.includes("outages") ? 0.25 : 0),
      blipAt: mishap(quirks.includes("outages") ? 0.5 : 0),
      summaryFault:
        quirks.includes("failingSummaries") && chance(0.5)
          ? pick([{ status: 500 }, { status: 429 }, { status: 400 }, { fault: "cut" }, { fault: "empty" }])
          : undefined,
    };
  };
  const interludes = ["compact", "reload", "restart", "switch", "pause", "pause"];
  if (!strict) interludes.push("tree", "tree", "commands", "commands");
  const interlude = () => (!scripted && chance(0.6) ? [{ do: pick(interludes) }] : []);

  return {
    seed,
    kit: pick(["both", "both", "both", "both", "both", "auto-compact", "custom-compaction"]),
    threshold: pick(["auto", "auto", "auto", "auto", "economy", "40%"]),
    windows: [window, pick(WINDOWS.filter((other) => other >= window / 2))],
    api,
    thinking,
    agentsTokens: chance(0.2) ? Math.min(30_000, share(0.1, 0.55)) : 0,
    quirks,
    neighbours,
    neighboursFirst: chance(0.5),
    /** The last task for which the `planMode` neighbour is on. */
    plansUntil: between(1, 3),
    steps: Array.from({ length: between(5, 8) }, (_, index) => [...(index ? interlude() : []), task(index + 1)]).flat(),
  };
}
