import type { Summarize } from "../../summarizer/index.ts";
import type { Cut } from "../context/cut.ts";
import type { Section } from "../record/index.ts";

/** How a summary is made. */
export interface CompactorOptions {
  /** What the narrative should say, given the most words that it may take. */
  prompt(words: number): string;
  /** The parts of the record, in order. Default: the pinned notes, the log, and where things stand. */
  sections?: readonly Section[];
  /** Where the kept tail starts. Default: `keepNewestTurns`. */
  cut?: Cut;
}

export interface Strategy extends CompactorOptions {
  summarize: Summarize;
}
