export { finishedDraft } from "../stored/draft.ts";
export { capNarrative } from "./cap.ts";
export { correctionFor, correctNarrative } from "./correct.ts";
