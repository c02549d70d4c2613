export { assemble } from "./assemble.ts";
export { readCarried } from "./carried.ts";
export { writeNarrative } from "./narrative.ts";
