import { setTimeout as sleep } from "node:timers/promises";
import { createSandbox, emitTool, fillerText, sessionControl } from "@pi-compact-kit/testkit";
import { AUTO, CUSTOM } from "../kit.ts";
import { FOLLOW_UP, mark, promptText } from "./agent.ts";
import { SOURCES } from "./neighbours.ts";
import { playProvider, tokenizer } from "./provider.ts";
import { MODELS } from "./scenario.ts";
import { screenshot } from "./screenshot.ts";

const KITS = { none: [], both: [AUTO, CUSTOM], "auto-compact": [AUTO], "custom-compaction": [CUSTOM] };

/** Plays a scenario on the real Pi with one of `KITS`, and returns what came of it. */
export async function play(scenario, kit) {
  const { api, thinking, quirks, neighbours } = scenario;
  // Under a veto both sides run into a limit, so plain Pi is given as much to carry as the recall tool's declaration.
  const agentsTokens = scenario.agentsTokens + (kit === "none" && neighbours.includes("veto") ? 300 : 0);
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
  const compacts = [];
  let switches = 0;

  const act = {
    async prompt(task) {
      user.task = task;
      const completes = task.escapeAt === undefined;
      if (task.how === "print" && task.id > 1 && task.images === 0 && completes && task.tokens < 20_000)
        return act.restart({
          meanwhile: async (resume) => {
            const { stdout } = await box.print(promptText(task), { extensions, resume, mode: "json" });
            const lines = stdout.split("\n").filter(Boolean);
            processes.push({ events: lines.map((line) => JSON.parse(line)), errors: [], notices: [] });
          },
        });
      const since = pi().events.length;
      const images = Array.from({ length: task.images }, screenshot);
      const sent = pi().send({ type: "prompt", message: promptText(task), images });
      const message = `Then check it. ${mark(task.id, FOLLOW_UP)}`;
      const queued =
        task.how === "queued" &&
        completes &&
        sleep(60).then(() => pi().prompt(message, { streamingBehavior: "followUp" }));
      const settled = sent.then(() => pi().waitFor("agent_settled", { since }));
      await Promise.allSettled([settled, queued]);
      // The neighbour answers a finished task with a run of its own.
      if (neighbours.includes("followUp") && said(`Finished task ${task.id}\\.`).length > 0) {
        const finished = pi().events.findLastIndex(
          ({ type, message }) =>
            type === "message_end" && JSON.stringify(message.content).includes(`Finished task ${task.id}.`),
        );
        const asked = await pi().waitFor(({ type, message }) => type === "message_end" && message.role === "user", {
          since: finished,
        });
        await pi().waitFor("agent_settled", { since: pi().events.indexOf(asked) });
      }
      await Promise.all([settled, queued]);
    },
    async compact() {
      // Pi saves an empty summary, and the kit refuses to.
      const harmless = user.task.summaryFault?.fault === "empty" ? /./ : /Nothing to compact|Already compacted/;
      const error = await pi()
        .send({ type: "compact" })
        .then(
          () => undefined,
          ({ message }) => message,
        );
      compacts.push(error === undefined ? "done" : harmless.test(error) ? "needless" : error);
    },
    reload: () => pi().reload(),
    async restart({ meanwhile }) {
      const resume = await pi().sessionFile();
      exitCodes.push(await pi().close());
      await meanwhile?.(resume);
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
    compacts,
    exitCodes,
    branch,
    silent: new Set(
      events()
        .filter(isSilent)
        .map(({ entry }) => entry.id),
    ),
    errors: processes.flatMap(({ errors }) => errors),
    notices: processes.flatMap(({ notices }) => notices),
    events: events(),
    requests: box.model.requests,
  };
}
