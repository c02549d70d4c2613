import { countTokens } from "../../transcript/text.ts";
import { element, largestFitting, line, type Mask } from "./format.ts";
import type { History } from "./history.ts";
import type { CustomSection } from "./types.ts";

const DEFAULT_TOKENS = 500;

/** An author's section, masked, escaped and held to its budget. */
export async function renderCustom(
  section: CustomSection,
  history: History,
  room: number,
  mask: Mask,
): Promise<string> {
  const wrap = (text: string) => line(`${section.title}:`) + element("record_section", text);
  const limit = Math.min(room, section.maxTokens ?? DEFAULT_TOKENS);
  const budgetTokens = Math.floor(limit - countTokens(wrap("")));
  if (budgetTokens <= 0) return "";
  const text = mask((await section.render(history, budgetTokens))?.trim() ?? "");
  const start = (size: number) => wrap(size < text.length ? `${text.slice(0, size)}…` : text);
  const length = largestFitting(text.length, (size) => countTokens(start(size)) <= limit);
  return length > 0 ? start(length) : "";
}
