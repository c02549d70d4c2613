import { lazy } from "../host/lazy.ts";

export { type Card, outputPad, renderCard } from "./card.ts";
export { defineCommand } from "./command.ts";
export type { Invocation } from "./command-types.ts";

/** The scrollable Markdown component behind a command's `screen`, for a screen of your own. It loads on first use. */
export const loadViewer = async () => (await lazy(() => import("./viewer.ts"))).createViewer;
