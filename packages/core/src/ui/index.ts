export { type Card, renderCard } from "./card.ts";
export { outputPad } from "./output-pad.ts";
