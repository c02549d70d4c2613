import { lazy } from "../host/lazy.ts";

export { type Card, outputPad, renderCard } from "./card.ts";
export { type Command, defineCommand, type Invocation } from "./command.ts";
export type { Screen } from "./screen.ts";

/** The scrollable Markdown component behind {@link Screen}, for a screen of your own. It loads on first use. */
export const loadViewer = async () => (await lazy(() => import("./viewer.ts"))).createViewer;
