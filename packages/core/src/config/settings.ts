import type { ModelThinkingLevel } from "@earendil-works/pi-ai";
import type { Threshold } from "./values.ts";

/** Every key of compact-kit.json. `keys.ts` describes each. */
export interface Settings {
  autoCompact: {
    enabled: boolean;
    threshold: Threshold;
    models: Record<string, Threshold>;
    exclude: string[];
    midRun: boolean;
  };
  summarizer: { models: string[]; thinking: ModelThinkingLevel | "auto"; timeoutSeconds: number | "auto" };
  compaction: {
    /** "unknown" when the file or the value cannot be read: it may have said `false`. */
    narrative: boolean | "unknown";
    /** "auto" drafts in the background unless the summarizer is a free model on this machine. */
    background: boolean | "auto";
    /** A number is a cap. With "auto" the record grows to hold the user's words. */
    recordTokens: number | "auto";
    instructions: string;
  };
  recall: { project: boolean };
  handoff: { confirm: boolean };
}

/** The keys that one file sets. */
export type SomeSettings = { [Section in keyof Settings]: Partial<Settings[Section]> };

/** Stands in for keys that cannot be read, so that nothing happens which they may have ruled out. */
export const CAUTIOUS: SomeSettings = {
  autoCompact: { enabled: false, exclude: ["*"], midRun: false },
  summarizer: { models: [] },
  compaction: { narrative: "unknown", background: false },
  recall: { project: false },
  handoff: { confirm: true },
};

export function noSettings(): SomeSettings {
  return { autoCompact: {}, summarizer: {}, compaction: {}, recall: {}, handoff: {} };
}
