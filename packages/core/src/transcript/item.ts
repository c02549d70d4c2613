import type { ImageContent } from "@earendil-works/pi-ai";
import type { BranchWords } from "./stored.ts";

/** A tool call. Session files are not validated, so nothing is known about the shape of `args`. */
export interface Call {
  tool: string;
  args: Record<string, unknown>;
}

/** A call that a tool made to another, as codemode does. Pi stores no result, and no arguments over 8 KB. */
interface NestedCall extends Call {
  /** Set when it failed or did not finish. */
  error?: string;
}

/** The entry's own objects, not copies. The text has `[image]` in the place of each. Absent when there are none. */
interface Images {
  images?: ImageContent[];
}

/** One piece of a conversation that a model may see. An assistant entry gives one item per call, after its text. */
export type TranscriptItem = {
  entryId: string;
  /** When the entry was written, in ISO 8601. */
  timestamp?: string;
} & (
  | ({
      kind: "user";
      text: string;
      /** Set when the user did not type `text`: Pi expanded the template call `typed`, or else an extension sent it. */
      origin?: { typed?: string };
      /** The run before it was stopped. */
      afterStop?: boolean;
    } & Images)
  /** A `final` reply calls no tool, and so ends its run. */
  | { kind: "agent"; text: string; final?: boolean }
  /** `callId` is unique within a reply, which a provider's own ids need not be. */
  | ({ kind: "call"; callId: string } & Call)
  | ({
      kind: "result";
      callId: string;
      tool: string;
      text: string;
      isError: boolean;
      /** The call put a question to the user, so this is their answer. */
      isAnswer?: boolean;
      nestedCalls: NestedCall[];
    } & Images)
  /** A command that the user ran with `!`. */
  | { kind: "shell"; command: string; text: string; isError: boolean; cancelled?: boolean }
  /** A message that an extension added to the context. */
  | ({ kind: "extension"; customType: string; text: string; displayed?: boolean } & Images)
  /** `words` are the user's on that branch, if the kit wrote the summary. */
  | { kind: "branch-summary"; text: string; words?: BranchWords }
  /** The narrative of a compaction, without its record or file lists. */
  | { kind: "narrative"; text: string }
);
