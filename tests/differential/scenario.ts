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
];
const NEIGHBOURS = ["veto", "readCache", "rival", "pruner", "slowHook", "followUp"];
const WINDOWS = [16_000, 24_000, 32_000, 32_000, 48_000, 64_000, 64_000, 128_000, 200_000];

export const MODELS = ["main", "other"];
export const windowOf = ({ windows }, model) => windows[MODELS.indexOf(model)];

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
  const quirks = some(QUIRKS, 0.18);
  if (createDice(`${seed} window`).chance(0.18)) quirks.push("overstatedWindow");
  const neighbours = some(NEIGHBOURS, 0.2);
  const thinking = quirks.includes("boundThinking") || chance(0.25);

  const call = () => {
    if (neighbours.includes("readCache") && chance(0.35)) return { file: between(1, 2) };
    return { tokens: chance(0.1) ? share(0.15, 0.4) : chance(0.7) ? share(0.03, 0.1) : between(20, 400) };
  };
  const turn = () => Array.from({ length: chance(0.2) ? between(2, 3) : 1 }, call);
  const task = (id) => {
    const turns = Array.from({ length: chance(0.2) ? 0 : between(1, 7) }, turn);
    const mishap = (odds) => (chance(odds) ? between(0, turns.length) : undefined);
    return {
      do: "prompt",
      id,
      // Dice of its own, so that a new way to send leaves the rest of every seed as it was.
      how: createDice(`${seed} ${id}`).pick(["alone", "alone", "alone", "alone", "alone", "queued", "queued", "print"]),
      tokens: chance(0.15) ? share(0.1, 0.5) : between(10, 400),
      images: chance(quirks.includes("bodyLimit") ? 0.6 : 0.15) ? between(1, 3) : 0,
      turns,
      answerTokens: between(10, 900),
      escapeAt: mishap(0.1),
      outageAt: mishap(quirks.includes("outages") ? 0.25 : 0),
      blipAt: mishap(quirks.includes("outages") ? 0.5 : 0),
      summaryFault:
        quirks.includes("failingSummaries") && chance(0.5)
          ? pick([{ status: 500 }, { status: 429 }, { status: 400 }, { fault: "cut" }, { fault: "empty" }])
          : undefined,
    };
  };
  const interlude = () =>
    chance(0.5) ? [{ do: pick(["compact", "reload", "restart", "switch", "pause", "pause"]) }] : [];

  return {
    seed,
    kit: pick(["both", "both", "both", "both", "auto-compact", "custom-compaction"]),
    threshold: pick(["auto", "auto", "auto", "economy", "40%"]),
    windows: [window, pick(WINDOWS.filter((other) => other >= window / 2))],
    api: thinking ? "anthropic-messages" : pick(["anthropic-messages", "openai-completions"]),
    thinking,
    agentsTokens: chance(0.25) ? Math.min(30_000, share(0.1, 0.55)) : 0,
    quirks,
    neighbours,
    neighboursFirst: chance(0.5),
    steps: Array.from({ length: between(5, 8) }, (_, index) => [...(index ? interlude() : []), task(index + 1)]).flat(),
  };
}
