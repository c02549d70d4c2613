import type { ExtensionAPI, ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { lazy, notify, plainText } from "../host/index.ts";
import type { SummaryProgress } from "../summarizer/types.ts";
import type { ListContent } from "./list.ts";
import { hideLastReply, piOwnsStdout, printResult } from "./print-mode.ts";
import type { Save } from "./save.ts";
import type { Draw, Verbatim, ViewerContent } from "./viewer.ts";
import { openViewerDialog, type ViewerDialog } from "./viewer-dialog.ts";

/** How a command reaches the user, in whichever mode Pi runs. Whatever waits here throws if the command is cancelled. */
export interface Screen {
  /**
   * Shows work in progress, and returns an `onProgress` for the summarizer. The terminal streams the text and cancels
   * on Esc. An RPC client gets a status line.
   */
  progress(title: string): (progress: SummaryProgress) => void;
  /** Gives a short plain answer: on stdout in print mode, or else as a notification. */
  say(text: string): Promise<void>;
  /** Delivers Markdown: in the viewer until the user closes it, on stdout in print mode, or else as a notification. */
  show(title: string, text: string, verbatim?: Verbatim): Promise<void>;
  /** Like `show`, with `e` on offer in the terminal. True if the user pressed it. */
  showEditable(title: string, text: string): Promise<boolean>;
  /** Shows lines of your own: in colour in the viewer, or else as plain text, 80 columns wide. */
  draw(title: string, draw: Draw): Promise<void>;
  /** Lets the user move through a list and pick an item. Undefined if they leave, and wherever there is no terminal. */
  pick(list: ListContent): Promise<number | undefined>;
  /** Lets the user edit a text. Undefined if they decline. With nobody to ask, it is the text as it is. */
  edit(title: string, text: string): Promise<string | undefined>;
  /**
   * Like `edit`, for a long text. Pi's editor opens at the end, so the terminal first shows the text from its top, in
   * the viewer: Enter accepts it, `e` edits it and Esc declines.
   */
  review(title: string, text: string): Promise<string | undefined>;
  /** Waits until the agent has finished its run and any compaction. */
  waitForIdle(title: string): Promise<void>;
  /** Checks now that a file can be written, and returns the function that writes it. Neither replaces a file unasked. */
  prepareSave(path: string): Promise<Save>;
  /** Takes the progress down. */
  clear(): void;
}

interface Owner {
  pi: ExtensionAPI;
  ctx: ExtensionCommandContext;
  /** The command's name. */
  name: string;
  signal: AbortSignal;
  cancel(): void;
}

export function createScreen({ pi, ctx, name, signal, cancel }: Owner): Screen {
  const { mode } = ctx;
  let dialog: ViewerDialog | undefined;
  let status: string | undefined;

  const setStatus = (text?: string) => {
    if (text !== status) ctx.ui.setStatus(`compact-kit:${name}`, text);
    status = text;
  };
  const clear = () => {
    dialog?.close();
    dialog = undefined;
    setStatus(undefined);
  };
  // At once, because after a shutdown `ctx` throws.
  signal.addEventListener("abort", clear, { once: true });

  const open = () => {
    dialog ??= openViewerDialog(pi, ctx, { signal, onDismiss: (streaming) => (streaming ? cancel() : clear()) });
    return dialog;
  };

  // Pi never settles the dialogs of a session that has been replaced, and its input loop would wait for ever.
  const unlessAborted = <T>(start: () => Promise<T>) =>
    new Promise<T>((resolve, reject) => {
      signal.throwIfAborted();
      signal.addEventListener("abort", () => reject(signal.reason), { once: true });
      start().then(resolve, reject);
    });

  const progress: Screen["progress"] = (title) => {
    const report = ({ status, text }: SummaryProgress) => {
      if (signal.aborted) return;
      if (mode === "tui") open().update({ title, text, note: status, streaming: true });
      if (mode === "rpc")
        setStatus(plainText([title, status, `/${name} --cancel stops it`].filter(Boolean).join(" · ")));
    };
    report({ status: "", text: "" });
    return report;
  };

  const edit: Screen["edit"] = async (title, text) => {
    clear();
    return ctx.hasUI ? unlessAborted(() => ctx.ui.editor(title, plainText(text))) : text;
  };

  const view = (title: string, text: string, how: Partial<ViewerContent>) =>
    unlessAborted(() => {
      open().update({ title, text, note: "", streaming: false, ...how });
      return open().closed;
    });

  /** In a new viewer, since one that streamed a text may be following its end. */
  const choose: typeof view = async (...args) => {
    clear();
    const choice = await view(...args);
    clear();
    return choice;
  };

  const review: Screen["review"] = async (title, text) => {
    if (mode !== "tui") return edit(title, text);
    const choice = await choose(title, text, { reviewing: true });
    if (choice === "edit") return (await edit(title, text)) ?? review(title, text);
    return choice === "accept" ? text : undefined;
  };

  const say: Screen["say"] = async (text) =>
    mode === "print" && piOwnsStdout() ? printResult(text) : notify(ctx, text);

  const show = async (title: string, text: string, how: Partial<ViewerContent>) => {
    if (mode === "tui") return view(title, text, how);
    if (mode !== "print") return notify(ctx, text);
    hideLastReply(pi, ctx);
    return printResult(text);
  };

  return {
    progress,
    clear,
    edit,
    review,
    say,
    show: async (title, text, verbatim) => void (await show(title, text, { verbatim })),
    showEditable: async (title, text) => (await show(title, text, { editable: true })) === "edit",
    async draw(title, draw) {
      const text = [title, ...draw(80, (_color, plain) => plain)].map((line) => line.trimEnd()).join("\n");
      await (mode === "tui" ? view(title, text, { draw }) : say(text));
    },
    async pick({ ...list }) {
      return mode === "tui" && (await choose(list.title, "", { list, note: list.note })) ? list.selected : undefined;
    },
    async waitForIdle(title) {
      if (ctx.isIdle()) return;
      progress(title)({ status: "Waiting for the agent to finish.", text: "" });
      await unlessAborted(() => ctx.waitForIdle());
    },
    prepareSave: async (path) => (await lazy(() => import("./save.ts"))).prepareSave(ctx, path, signal),
  };
}
