import { lazy } from "../host/lazy.ts";

export type { FlagSpec } from "./arguments.ts";
export { type Card, outputPad, renderCard } from "./card.ts";
export { defineCommand } from "./command.ts";
export type { Command, Invocation } from "./command-types.ts";
export type { ListContent } from "./list.ts";
export type { Screen } from "./screen.ts";
export type { Draw, Paint, Verbatim, ViewerContent, ViewerOptions } from "./viewer.ts";

/** The scrollable Markdown component behind a command's `screen`, for a screen of your own. It loads on first use. */
export const loadViewer = async () => (await lazy(() => import("./viewer.ts"))).createViewer;
