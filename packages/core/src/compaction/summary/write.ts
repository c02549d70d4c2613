// What the driver loads once there is a summary to make.
export { assemble } from "./assemble.ts";
export { readCarried } from "./carried.ts";
export { writeNarrative } from "./narrative.ts";
