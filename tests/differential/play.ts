import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  buildSession,
  createSandbox,
  emitTool,
  fillerText,
  readSession,
  sessionControl,
} from "@pi-compact-kit/testkit";
import { filesOf } from "./agent.ts";
import { textOf } from "./branches.ts";
import { MESSENGER, SOURCES } from "./neighbours.ts";
import { playProvider, tokenizer } from "./provider.ts";
import { isLocal, MODELS } from "./scenario.ts";
import { screenshot } from "./screenshot.ts";
import { CANCELLED, followUpOf, PRIVATE, reportOf, requestOf, steeringOf } from "./texts.ts";

/** `PI_KIT_CHECKOUT=path` plays the extensions of another checkout. */
const checkout = process.env.PI_KIT_CHECKOUT ?? join(import.meta.dirname, "../..");
const AUTO = resolve(checkout, "packages/auto-compact");
const CUSTOM = resolve(checkout, "examples/custom-compaction");
const KITS = { none: [], both: [AUTO, CUSTOM], "auto-compact": [AUTO], "custom-compaction": [CUSTOM] };
const FREE = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

const post = (message) => `/post ${JSON.stringify(message)}`;

/** Plays a scenario on the real Pi with one of `KITS`, and returns what came of it. */
export async function play(scenario, kit) {
  const { api, thinking, quirks, neighbours } = scenario;
  // Under a veto both sides run into a limit, so plain Pi is given as much to carry as the recall tool's declaration.
  const agentsTokens = scenario.agentsTokens + (kit === "none" && neighbours.includes("veto") ? 300 : 0);
  await using box = await createSandbox({
    models: scenario.windows.map((contextWindow, index) => ({
      id: MODELS[index],
      api,
      contextWindow,
      reasoning: thinking,
      countTokens: tokenizer(scenario),
      cost: isLocal(scenario) ? FREE : undefined,
      oneSlot: quirks.includes("oneSlot"),
      strictTemplate: quirks.includes("strictTemplate"),
    })),
    agentFiles: { "compact-kit.json": { autoCompact: { threshold: scenario.threshold } } },
    projectFiles: {
      ...(agentsTokens && { "AGENTS.md": fillerText(agentsTokens) }),
      ...Object.fromEntries(scenario.steps.flatMap(filesOf)),
      planning: "",
    },
    timeoutMs: 60_000,
  });
  const others = [...quirks, ...neighbours].flatMap((name) =>
    SOURCES[name] ? box.writeExtension(name, SOURCES[name]) : [],
  );
  const ordered = scenario.neighboursFirst ? [...others, ...KITS[kit]] : [...KITS[kit], ...others];
  const extensions = [...ordered, box.writeExtension("messenger", MESSENGER), emitTool, sessionControl];
  const resume = box.addSession(buildSession());
  const processes = [];
  /** The RPC process, while one is open. */
  let pi = null;
  const events = () => processes.flatMap((one) => one.events);
  const isSilent = ({ type, entry }) => type === "entry_appended" && entry.type === "compaction";
  const interrupted = new Set();
  const user = {
    task: undefined,
    escape: async () => void pi.send({ type: "abort" }),
    async interrupt(step) {
      const { task } = user;
      const { steering, report } = task;
      const isDue = (one) => one?.at === step && !interrupted.has(one) && interrupted.add(one);
      if (isDue(steering)) await pi.send({ type: "steer", message: steeringOf(task).text });
      if (isDue(report)) await pi.prompt(post({ content: reportOf(task).text, display: report.display }));
    },
    afterSilent: () => isSilent(events().findLast((event) => isSilent(event) || event.result?.summary) ?? {}),
  };
  const seen = playProvider(box.model, scenario, user);
  const answers = () => events().filter(({ type, message }) => type === "message_end" && message.role === "assistant");
  const said = (pattern) => answers().flatMap(({ message }) => JSON.stringify(message.content).match(pattern) ?? []);
  const exitCodes = [];
  const printRuns = [];
  const refusals = [];
  const compacts = [];
  let switches = 0;

  async function quit() {
    if (pi) exitCodes.push(await pi.close());
    pi = null;
  }

  async function print(task) {
    await quit();
    const from = Date.now();
    const { stdout } = await box.print(requestOf(task).text, { extensions, resume, mode: "json" });
    printRuns.push({ from, to: Date.now() });
    const lines = stdout.split("\n").filter(Boolean);
    processes.push({ events: lines.map((line) => JSON.parse(line)), errors: [] });
  }

  const act = {
    async prompt(task) {
      const { text } = requestOf(task);
      const message = {
        typed: text,
        template: `/fix ${text}`,
        message: post({ content: text, display: true, triggerTurn: true }),
        hidden: post({ content: text, display: false, triggerTurn: true }),
      }[task.sentAs];
      const since = pi.events.length;
      const sent = pi.send({ type: "prompt", message, images: Array.from({ length: task.images }, screenshot) });
      const queued =
        task.queues &&
        sleep(60).then(() => pi.prompt(followUpOf(task, "user").text, { streamingBehavior: "followUp" }));
      const settled = sent.then(() => pi.waitFor("agent_settled", { since }));
      await Promise.allSettled([settled, queued]);
      // The neighbour answers a finished task with a run of its own.
      if (neighbours.includes("followUp") && said(`Finished task ${task.id}\\.`).length > 0) {
        const finished = pi.events.findLastIndex(
          ({ type, message }) =>
            type === "message_end" && JSON.stringify(message.content).includes(`Finished task ${task.id}.`),
        );
        const asked = await pi.waitFor(({ type, message }) => type === "message_end" && message.role === "user", {
          since: finished,
        });
        await pi.waitFor("agent_settled", { since: pi.events.indexOf(asked) });
      }
      await Promise.all([settled, queued]);
    },
    async compact() {
      // Pi saves an empty summary, and the kit refuses to.
      const harmless = user.task.summaryFault?.fault === "empty" ? /./ : /Nothing to compact|Already compacted/;
      const error = await pi.send({ type: "compact" }).then(
        () => undefined,
        ({ message }) => message,
      );
      compacts.push(error === undefined ? "done" : harmless.test(error) ? "needless" : error);
    },
    /** A quick draft lands first, however busy the machine is. A slow one is cut off. */
    async reload() {
      if (!quirks.includes("slowSummaries")) await act.pause();
      await pi.reload();
    },
    restart: quit,
    /** Goes back to the answer before the latest task. */
    async tree() {
      const branch = await pi.branch();
      const start = branch.findIndex((entry) => textOf(entry).includes(requestOf(user.task).mark));
      const target = branch.slice(0, start).findLast(({ message }) => message?.stopReason === "stop");
      if (target) await pi.navigate(target.id, { summarize: true });
    },
    /** Runs a `!!` command, and cancels a `!` command. */
    async commands() {
      await pi.send({ type: "bash", command: `echo '${PRIVATE}'`, excludeFromContext: true });
      const since = pi.events.length;
      const running = pi.send({ type: "bash", command: `echo copying; sleep 60 # ${CANCELLED}` });
      await pi.waitFor("bash_execution_update", { since });
      await pi.send({ type: "abort_bash" });
      await running;
    },
    switch: () => pi.send({ type: "set_model", provider: "loopback", modelId: MODELS[++switches % 2] }),
    pause: () => sleep(KITS[kit].length > 0 ? 350 : 0),
  };
  for (const [index, step] of scenario.steps.entries()) {
    if (step.do === "prompt") user.task = step;
    if (step.id > scenario.plansUntil) rmSync(join(box.cwd, "planning"), { force: true });
    const prints = step.sentAs === "print";
    if (!prints && !pi) {
      pi = await box.rpc({ extensions, resume });
      processes.push(pi);
    }
    await (prints ? print : act[step.do])(step).catch((error) =>
      refusals.push({ step: `step ${index} (${step.do})`, error: error.message }),
    );
  }

  await quit();
  return {
    ...seen,
    finished: new Set(said(/(Finished|Checked) task \d+/g)),
    refusals,
    compacts,
    exitCodes,
    printRuns,
    entries: readSession(resume).filter(({ type }) => type !== "session"),
    silent: new Set(
      events()
        .filter(isSilent)
        .map(({ entry }) => entry.id),
    ),
    errors: processes.flatMap(({ errors }) => errors),
    requests: box.model.requests,
  };
}
