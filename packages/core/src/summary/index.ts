export { capNarrative } from "./cap.ts";
export { finishedDraft } from "./draft.ts";
