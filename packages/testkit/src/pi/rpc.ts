import { branchTo } from "../session/branch.ts";
import { textMatcher } from "../text-matcher.ts";
import type { FindOptions } from "../waits.ts";
import type { Launch } from "./process.ts";
import { connect } from "./rpc-connection.ts";
import type { Dialog, DialogAnswer, ExtensionError, Notice, PromptOptions, RpcEvent, RpcPi } from "./rpc-types.ts";

/** Starts Pi in RPC mode and resolves once it takes commands, which is after `session_start`. */
export async function startRpc(launch: Launch): Promise<RpcPi> {
  const notices: Notice[] = [];
  const statuses: Record<string, string> = {};
  const errors: ExtensionError[] = [];
  let answerDialog: Parameters<RpcPi["onDialog"]>[0] = () => undefined;
  const { child, state, waits, events, write, request, stop, exitCode } = connect(launch, observe);

  function observe(event: RpcEvent): void {
    if (event.type === "extension_error") errors.push(event);
    if (event.type !== "extension_ui_request") return;
    switch (event.method) {
      case "notify":
        notices.push({ message: event.message, level: event.notifyType ?? "info" });
        break;
      case "setStatus":
        if (event.statusText === undefined) delete statuses[event.statusKey];
        else statuses[event.statusKey] = event.statusText;
        break;
      case "select":
      case "confirm":
      case "input":
      case "editor":
        reply(event).catch((error) => waits.end(`The dialog handler failed (${error})`));
    }
  }

  async function reply(dialog: Dialog): Promise<void> {
    write({ type: "extension_ui_response", id: dialog.id, ...spellAnswer(await answerDialog(dialog)) });
  }

  const send: RpcPi["send"] = (command, options) => mayFloat(request(command, options).then(({ data }) => data));

  async function prompt(message: string, { streamingBehavior, timeoutMs }: PromptOptions = {}) {
    const before = { events: events.length, notices: notices.length };
    const { data, position } = await request({ type: "prompt", message, streamingBehavior }, { timeoutMs });
    // Pi holds a prompt back while an earlier run settles, so only a settle after the response is this prompt's.
    if (data.disposition !== "handled") await waitFor("agent_settled", { since: position, timeoutMs });
    return { events: events.slice(before.events), notices: notices.slice(before.notices) };
  }

  function waitFor(wanted: string | ((event: RpcEvent) => unknown), options?: FindOptions) {
    const matches = typeof wanted === "string" ? (event: RpcEvent) => event.type === wanted : wanted;
    return waits.find(`the event ${wanted}`, events, matches, options);
  }

  async function branch() {
    const { entries, leafId } = await send({ type: "get_entries" });
    return branchTo(leafId, new Map(entries.map((entry) => [entry.id, entry])));
  }

  async function control(name: string, args: object = {}): Promise<void> {
    // An unknown command would go to the model as a prompt.
    const { commands } = await send({ type: "get_commands" });
    if (!commands.some((command) => command.name === name)) {
      throw new Error("This call needs the sessionControl extension. Add it to `extensions`.");
    }
    const { events } = await prompt(`/${name} ${JSON.stringify(args)}`);
    for (const event of events) {
      if (event.type === "extension_error" && event.extensionPath === `command:${name}`) throw new Error(event.error);
    }
  }

  await send({ type: "get_state" });
  return {
    prompt: (message, options) => mayFloat(prompt(message, options)),
    send,
    waitFor: waitFor as RpcPi["waitFor"],
    waitForNotice(pattern, options) {
      const matches = textMatcher(pattern);
      return waits.find(`the notice ${pattern}`, notices, ({ message }) => matches(message), options);
    },
    onDialog(answer) {
      answerDialog = answer;
    },
    events,
    notices,
    statuses,
    errors,
    get stderr() {
      return state.stderr;
    },
    pid: child.pid,
    entries: async () => (await send({ type: "get_entries" })).entries,
    branch,
    compactions: async () => (await branch()).filter((entry) => entry.type === "compaction"),
    stats: () => send({ type: "get_session_stats" }),
    async sessionFile() {
      const { sessionFile } = await send({ type: "get_state" });
      if (!sessionFile) throw new Error("This session has no file: Pi was started with --no-session.");
      return sessionFile;
    },
    reload: () => control("testkit-reload"),
    navigate: (entryId, options) => control("testkit-tree", { entryId, ...options }),
    editContext: (entryId, replacement) => control("testkit-edit", { entryId, replacement }),
    close() {
      child.stdin.end();
      return exitCode();
    },
    kill(signal = "SIGKILL") {
      child.kill(signal);
      return exitCode();
    },
    [Symbol.asyncDispose]: stop,
  };
}

function spellAnswer(answer: DialogAnswer) {
  if (answer === undefined) return { cancelled: true };
  return typeof answer === "boolean" ? { confirmed: answer } : { value: answer };
}

/** A test may start a command and then kill Pi. That must not be an unhandled rejection; awaiting it still throws. */
function mayFloat<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}
