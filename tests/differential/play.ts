import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { crc32, deflateSync } from "node:zlib";
import { createSandbox, emitTool, fillerText, sessionControl } from "@pi-compact-kit/testkit";
import { AUTO, CUSTOM } from "../kit.ts";
import { promptText } from "./agent.ts";
import { SOURCES } from "./neighbours.ts";
import { playProvider, tokenizer } from "./provider.ts";

const KITS = { none: [], both: [AUTO, CUSTOM], "auto-compact": [AUTO], "custom-compaction": [CUSTOM] };
const MODELS = ["main", "other"];

/** A grey PNG of noise, which takes 120 KB of a request. */
function screenshot() {
  const side = 300;
  const word = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  const noise = (row) => createHash("shake128", { outputLength: side }).update(`${row}`).digest();
  const rows = Array.from({ length: side }, (_, row) => [Buffer.of(0), noise(row)]).flat();
  const png = Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([word(side), word(side), Buffer.of(8, 0, 0, 0, 0)])),
    chunk("IDAT", deflateSync(Buffer.concat(rows))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
  return { type: "image", mimeType: "image/png", data: png.toString("base64") };
}

/** Plays a scenario on the real Pi with one of `KITS`, and returns what came of it. */
export async function play(scenario, kit) {
  const { api, thinking, quirks, neighbours, agentsTokens } = scenario;
  await using box = await createSandbox({
    models: scenario.windows.map((contextWindow, index) => {
      return { id: MODELS[index], api, contextWindow, reasoning: thinking, countTokens: tokenizer(scenario) };
    }),
    agentFiles: { "compact-kit.json": { autoCompact: { threshold: scenario.threshold } } },
    projectFiles: agentsTokens ? { "AGENTS.md": fillerText(agentsTokens) } : {},
    timeoutMs: 60_000,
  });
  const others = [...quirks, ...neighbours].flatMap((name) =>
    SOURCES[name] ? box.writeExtension(name, SOURCES[name]) : [],
  );
  const ordered = scenario.neighboursFirst ? [...others, ...KITS[kit]] : [...KITS[kit], ...others];
  const extensions = [...ordered, emitTool, sessionControl];
  const processes = [await box.rpc({ extensions })];
  const pi = () => processes.at(-1);
  const events = () => processes.flatMap((one) => one.events);
  const isSilent = ({ type, entry }) => type === "entry_appended" && entry.type === "compaction";
  const user = {
    task: undefined,
    escape: async () => void pi().send({ type: "abort" }),
    afterSilent: () => isSilent(events().findLast((event) => isSilent(event) || event.result?.summary) ?? {}),
  };
  const seen = playProvider(box.model, scenario, user);
  const answers = () => events().filter(({ type, message }) => type === "message_end" && message.role === "assistant");
  const said = (pattern) => answers().flatMap(({ message }) => JSON.stringify(message.content).match(pattern) ?? []);
  const exitCodes = [];
  const refusals = [];
  let switches = 0;

  const act = {
    async prompt(task) {
      user.task = task;
      const since = pi().events.length;
      const images = Array.from({ length: task.images }, screenshot);
      await pi().send({ type: "prompt", message: promptText(task), images });
      const settled = await pi().waitFor("agent_settled", { since });
      if (neighbours.includes("followUp") && said(`Finished task ${task.id}\\.`).length > 0)
        await pi().waitFor("agent_settled", { since: pi().events.indexOf(settled) + 1 });
    },
    compact: () =>
      pi()
        .send({ type: "compact" })
        .catch(() => {}),
    reload: () => pi().reload(),
    async restart() {
      const resume = await pi().sessionFile();
      exitCodes.push(await pi().close());
      processes.push(await box.rpc({ extensions, resume }));
    },
    switch: () => pi().send({ type: "set_model", provider: "loopback", modelId: MODELS[++switches % 2] }),
    pause: () => sleep(KITS[kit].length > 0 ? 350 : 0),
  };
  for (const [index, step] of scenario.steps.entries())
    await act[step.do](step).catch((error) =>
      refusals.push({ step: `step ${index} (${step.do})`, error: error.message }),
    );

  const branch = await pi().branch();
  exitCodes.push(await pi().close());
  return {
    ...seen,
    finished: new Set(said(/(Finished|Checked) task \d+/g)),
    refusals,
    exitCodes,
    branch,
    silent: new Set(
      events()
        .filter(isSilent)
        .map(({ entry }) => entry.id),
    ),
    errors: processes.flatMap(({ errors }) => errors),
    notices: processes.flatMap(({ notices }) => notices),
    requests: box.model.requests,
  };
}
