import { copyToClipboard, type ExtensionAPI, type ExtensionContext } from "@earendil-works/pi-coding-agent";
import { errorText, lazy, plainText } from "../host/index.ts";
import { readValue } from "./arguments.ts";
import { outputPad } from "./card.ts";
import { createViewer, type ReviewChoice, type Viewer, type ViewerContent } from "./viewer.ts";

export interface ViewerDialog {
  update(change: Partial<ViewerContent>): void;
  close(): void;
  /** Gives the user's choice, if that is what ended a review. */
  closed: Promise<ReviewChoice | undefined>;
}

/**
 * Puts the viewer in the editor's place, with copy and save. It is no overlay, which would cover the permission
 * prompts of an agent that is still working.
 */
export function openViewerDialog(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  { signal, onDismiss }: { signal: AbortSignal; onDismiss(streaming: boolean): void },
): ViewerDialog {
  const content: Partial<ViewerContent> = {};
  let viewer: Viewer | undefined;
  let close = () => {};
  const update = (change: Partial<ViewerContent>) => {
    Object.assign(content, change);
    viewer?.update(change);
  };

  const actions = {
    async copy(text: string) {
      await copyToClipboard(plainText(text));
      return "Copied.";
    },
    async save(text: string) {
      const typed = (await ctx.ui.input("Save to which file?", undefined, { signal }))?.trim();
      if (!typed) return "";
      // Here a name may have spaces without quotes.
      const [value, length] = readValue(typed);
      const { prepareSave } = await lazy(() => import("./save.ts"));
      const save = await prepareSave(ctx, length === typed.length ? value : typed, signal);
      return `Saved to ${await save(text)}`;
    },
  };

  const closed = ctx.ui.custom<ReviewChoice | undefined>((tui, theme, keybindings, done) => {
    close = () => done(undefined);
    viewer = createViewer({
      tui,
      theme,
      keybindings,
      pad: outputPad(pi),
      async onAction(action) {
        if (action === "close") onDismiss(content.streaming === true);
        else if (action === "accept" || action === "edit") done(action);
        else update({ note: await actions[action](content.text ?? "").catch(errorText) });
      },
    });
    return viewer;
  });
  return { update, close: () => close(), closed };
}
