export { defineExtension } from "./define-extension.ts";
export { claim, type KitEvents, listen } from "./events.ts";
export { lazy } from "./lazy.ts";
export { followBranch, storedEntry } from "./stored-entry.ts";
export { errorText, formatDuration, formatTokens, modelName, notify, plainText } from "./user-text.ts";
