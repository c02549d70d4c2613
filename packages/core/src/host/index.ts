/**
 * Lets an extension run beside others. Pi's loader gives each its own copy of every module, and resolves each import
 * anew at every start. So extensions share through the event bus, and what all of them need is in few files.
 */
import { type ExtensionAPI, type ExtensionContext, VERSION } from "@earendil-works/pi-coding-agent";
import type { KitEvents } from "./events.ts";
import { notify } from "./user-text.ts";

export { type EntryFormat, followBranch, followGrowth, projectContext, storedEntry } from "./stored-entry.ts";
export { errorText, formatDuration, formatTokens, modelName, plainText } from "./user-text.ts";
export type { KitEvents };
export { notify };

type Handler = (event: unknown, ctx: ExtensionContext) => unknown;
type Command = Parameters<ExtensionAPI["registerCommand"]>;
type Tool = Parameters<ExtensionAPI["registerTool"]>[0];

/**
 * Wraps an ordinary extension factory so that it is safe to install anywhere. On a Pi that is too old, or as the
 * second copy of itself, it says so once and does nothing. A tool or command name that another extension has taken is
 * reported instead of stopping Pi or sending the command to the model. A custom message that the extension has a
 * renderer for is sent in a way that every chat template accepts.
 *
 * @example
 * export default defineExtension("hello", (pi) => {
 *   pi.registerCommand("hello", { handler: async (_args, ctx) => notify(ctx, "Hello") });
 * });
 */
export function defineExtension(name: string, factory: (pi: ExtensionAPI) => void): (pi: ExtensionAPI) => void {
  return (pi) => {
    // appendUsage is the newest API that the kit needs.
    if (typeof pi.appendUsage !== "function") {
      pi.on("session_start", (_event, ctx) => {
        if (!claim(pi, "old-pi")) return;
        notify(ctx, `pi-compact-kit needs Pi 1.8.0 or newer and is switched off on Pi ${VERSION}.`, "warning");
      });
      return;
    }

    const first = claim(pi, `extension:${name}`);
    const commands: Command[] = [];
    const tools: Tool[] = [];
    const messageTypes: string[] = [];
    let active: boolean | undefined;
    let latestCall: unknown;

    // Decided at the first event: Pi may load a global copy and then drop it in favour of the project's.
    const start = (ctx: ExtensionContext): boolean => {
      if (active !== undefined) return active;
      active = claim(pi, `running:${name}`);
      if (!active) {
        const advice = "Only one copy runs. Find the other with `pi list` and remove it with `pi remove`.";
        notify(ctx, `${name} is loaded twice. ${advice}`, "warning");
        return false;
      }
      if (!first) for (const command of commands) pi.registerCommand(...command);
      for (const [command] of commands) guardCommand(pi, ctx, command, () => latestCall);
      for (const tool of tools) addTool(pi, ctx, name, tool);
      return true;
    };
    pi.on("session_start", (_event, ctx) => void start(ctx));

    const on = pi.on as (event: string, handler: Handler) => () => void;
    const guarded: ExtensionAPI = {
      ...pi,
      on: ((event: string, handler: Handler) =>
        on(event, (payload, ctx) => (start(ctx) ? handler(payload, ctx) : undefined))) as ExtensionAPI["on"],
      events: {
        emit: pi.events.emit,
        on: (channel, handler) => pi.events.on(channel, (payload) => (active === false ? undefined : handler(payload))),
      },
      registerCommand(commandName, options) {
        const handler: typeof options.handler = (args, ctx) => {
          const call = options.handler(args, ctx);
          latestCall = call;
          return call;
        };
        commands.push([commandName, { ...options, handler }]);
        if (first) pi.registerCommand(commandName, { ...options, handler });
      },
      registerMessageRenderer(type, renderer) {
        messageTypes.push(type);
        pi.registerMessageRenderer(type, renderer);
      },
      registerTool(tool) {
        if (active) return pi.registerTool(tool);
        // A duplicate tool that is registered while extensions load stops Pi from starting, so it has to wait.
        tools.push(tool as Tool);
        // Its renderers cannot: after /reload or /resume, Pi draws the history before the session starts.
        pi.registerToolRenderer((toolName, next) => next() ?? (toolName === tool.name ? (tool as Tool) : undefined));
      },
    };
    factory(guarded);
    fitOwnMessages(guarded, messageTypes);
  };
}

/** Pi renames commands that share a name to `name:1`, `name:2`. */
function invocations(pi: ExtensionAPI, command: string) {
  return pi.getCommands().filter((other) => other.source === "extension" && other.name.split(":")[0] === command);
}

/**
 * Keeps a command from going to the model as a prompt. Pi sends it there when another extension has the same name, and
 * when a line break or a tab follows the name.
 *
 * @param finished Settles when the latest call of the command has.
 */
function guardCommand(pi: ExtensionAPI, ctx: ExtensionContext, name: string, finished: () => unknown): void {
  const all = invocations(pi, name);
  const renamed = all.every((other) => other.name !== name);
  const choices = all.map((other) => `/${other.name} (${other.sourceInfo.path})`).join(" or ");
  const advice = `More than one extension has /${name}. Use ${choices}, or turn one off with \`pi config\`.`;
  if (renamed && claim(pi, `command:${name}`)) notify(ctx, advice, "warning");

  pi.on("input", async ({ text, source }, inputCtx) => {
    if (source === "extension" || text.split(/\s/, 1)[0] !== `/${name}`) return { action: "continue" };
    const exitsWhenHandled = !inputCtx.hasUI;
    if (renamed) notify(inputCtx, advice, "warning");
    else pi.sendUserMessage(`/${name} ${text.slice(name.length + 1).trim()}`, { expandPromptTemplates: true });
    if (exitsWhenHandled) await finished();
    return { action: "handled" };
  });
}

function addTool(pi: ExtensionAPI, ctx: ExtensionContext, owner: string, tool: Tool): void {
  const other = pi.getAllTools().find((existing) => existing.name === tool.name);
  const advice = `Turn that extension off with \`pi config\` to get the one from ${owner}.`;
  if (other) notify(ctx, `${other.sourceInfo.path} already has a tool named ${tool.name}. ${advice}`, "warning");
  else pi.registerTool(tool);
}

/**
 * Makes the summary and the kit's messages fit a chat template that needs alternating roles. `defineExtension` calls it,
 * last in the factory. Only the session's last caller acts, so other hooks see each message as it is stored.
 *
 * @param types The extension's custom messages, if they do not start with `compact-kit:`.
 */
export function fitOwnMessages(pi: ExtensionAPI, types: readonly string[] = []): void {
  const self = { types: new Set<string>(), last: {} };
  let shared: typeof self | undefined;
  let loaded: Promise<typeof import("./alternate.ts")> | undefined;

  // Pi calls the handlers of this event in the same order as those of the next.
  pi.on("turn_start", () => {
    shared ??= share(pi, "own-messages", self);
    shared.last = self;
    for (const type of types) shared.types.add(type);
  });
  pi.on("context_with_system", async ({ messages }, ctx) => {
    if (shared?.last !== self) return undefined;
    loaded ??= lazy(() => import("./alternate.ts"));
    return { messages: (await loaded).alternate(messages, ctx.model, shared.types) };
  });
}

/** Subscribes to an event. */
export function listen<Name extends keyof KitEvents>(
  pi: ExtensionAPI,
  name: Name,
  listener: (payload: KitEvents[Name]) => void | Promise<void>,
): void {
  pi.events.on(`compact-kit:${name}`, (payload) => listener(payload as KitEvents[Name]));
}

/**
 * The one object of this name in a session: `own`, unless another extension has offered one first. Extensions share
 * no module state, but Pi's event bus delivers a payload at once and by reference.
 */
export function share<Value extends object>(pi: ExtensionAPI, name: string, own: Value): Value {
  const channel = `compact-kit:shared:${name}`;
  const question: { answer?: Value } = {};
  pi.events.emit(channel, question);
  if (!question.answer) pi.events.on(channel, (later) => Object.assign(later as object, { answer: own }));
  return question.answer ?? own;
}

/** True for the first extension of a session to claim `key`. */
export function claim(pi: ExtensionAPI, key: string): boolean {
  const own = {};
  return share(pi, key, own) === own;
}

/** State of the module loader, which all sessions of a process share, and not of any session. */
let loading: Promise<unknown> = Promise.resolve();

/**
 * Loads a module on first use, to keep it out of Pi's start-up. Use it for every `import()`: Pi's loader hands a
 * module that is still being evaluated to a second importer, whose imports are then undefined, so loads take turns.
 *
 * @example
 * const { render } = await lazy(() => import("./heavy.ts"));
 */
export function lazy<Module>(load: () => Promise<Module>): Promise<Module> {
  const loaded = loading.then(load);
  loading = loaded.catch(() => {});
  return loaded;
}
