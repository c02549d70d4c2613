/** A tool call. Session files are not validated, so nothing is known about the shape of `args`. */
export interface Call {
  tool: string;
  args: Record<string, unknown>;
}

/** One piece of a conversation that a model may see. An assistant entry gives one item per call, after its text. */
export type TranscriptItem = { entryId: string } & (
  | { kind: "user"; text: string }
  | { kind: "agent"; text: string }
  | ({ kind: "call"; callId: string } & Call)
  /** `nestedCalls` are the calls that this tool made to others, as codemode does. */
  | { kind: "result"; callId: string; tool: string; text: string; isError: boolean; nestedCalls: Call[] }
  /** A command that the user ran with `!`. */
  | { kind: "shell"; command: string; text: string; isError: boolean }
  /** A message that an extension added to the context. */
  | { kind: "extension"; customType: string; text: string }
  | { kind: "branch-summary"; text: string }
  /** The narrative of a compaction, without its record or file lists. */
  | { kind: "narrative"; text: string }
);
