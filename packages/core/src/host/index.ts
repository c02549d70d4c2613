export { defineExtension } from "./define-extension.ts";
export { claim, emit, type KitEvents, listen, type Trigger } from "./events.ts";
export { lazy } from "./lazy.ts";
export { storedEntry } from "./stored-entry.ts";
export { errorText, formatTokens, modelName, notify, plainText } from "./user-text.ts";
