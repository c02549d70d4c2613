import { errorText } from "../../host/index.ts";
import { countTokens } from "../../transcript/text.ts";
import { element, largestFitting, line, type Mask } from "./format.ts";
import type { History } from "./history.ts";
import type { CustomSection } from "./types.ts";

const DEFAULT_TOKENS = 500;
/** The session waits for them. */
const TIME_LIMIT_MS = 2000;

/** Renders authors' sections side by side, each masked, escaped and held to its share of `room`. None can fail another. */
export async function renderCustom(sections: readonly CustomSection[], history: History, room: number, mask: Mask) {
  const texts = new Map<CustomSection, string>();
  const problems: string[] = [];
  const { promise: timeUp, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(reject, TIME_LIMIT_MS, new Error(`it took more than ${TIME_LIMIT_MS / 1000} s`));

  // A section from a one-file extension has not been type-checked.
  const wanted = (section: CustomSection) => Number(section?.maxTokens) || DEFAULT_TOKENS;
  let left = room;
  const modestFirst = sections.toSorted((a, b) => wanted(a) - wanted(b));
  const rendering = modestFirst.map(async (section, index) => {
    const limit = Math.min(wanted(section), left / (sections.length - index));
    left -= limit;
    try {
      texts.set(section, await Promise.race([render(section, copyOf(history), limit, mask), timeUp]));
    } catch (error) {
      problems.push(`The record's section "${section?.title}" was left out: ${errorText(error)}`);
    }
  });
  await Promise.all(rendering);
  clearTimeout(timer);
  return { texts, problems };
}

async function render(section: CustomSection, history: History, limit: number, mask: Mask): Promise<string> {
  if (typeof section?.title !== "string" || typeof section.render !== "function")
    throw new Error("it needs a title and a render function");
  const wrap = (text: string) => line(`${section.title}:`) + element("record_section", text);
  const budgetTokens = Math.floor(limit - countTokens(wrap("")));
  if (budgetTokens <= 0) throw new Error("there was no room for it");
  const given: unknown = (await section.render(history, budgetTokens)) || "";
  if (typeof given !== "string") throw new Error("render has to return text");
  // Far more than is shown, since half a key is not recognized.
  const text = mask(given.trim().slice(0, limit * 4 + 8000));
  const start = (size: number) => wrap(size < text.length ? `${text.slice(0, size)}…` : text);
  const length = largestFitting(text.length, (size) => countTokens(start(size)) <= limit);
  return length > 0 ? start(length) : "";
}

/** A section may sort or reverse a list in place. */
function copyOf({ notes, steps, files, skills, commits, ...rest }: History): History {
  return {
    ...rest,
    notes: [...notes],
    steps: steps.map((step) => ({ ...step })),
    files: structuredClone(files),
    skills: [...skills],
    commits: [...commits],
  };
}
