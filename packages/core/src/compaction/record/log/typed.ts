import { clip, countTokens } from "../../../transcript/text.ts";
import { element, largestFitting, line, type Mask, shorten } from "../format.ts";
import type { Step, UserStep } from "../history.ts";
import { likeness } from "./gist.ts";

type Shown = Pick<UserStep, "text" | "question">;

export interface Typed {
  /** The messages that the log holds whatever else it leaves out, masked. */
  shown: Map<Step, Shown>;
  /** Messages that only repeat the one before. */
  repeats: Set<Step>;
  tokens: number;
}

/** What people type is nearly always shorter. What is longer is mostly pasted. */
const TYPED_LENGTH = 700;
/** For the line that says how many messages are left out. */
const GAP_TOKENS = 16;
const MOST_RULES = 50;
const RULE_LENGTH = 120;
const RULE = /\b(?:never|always|must|don'?t|do not|only|avoid|from now on|make sure|remember)\b/i;

export function renderTyped({ text, question }: Shown, id: string | undefined): string {
  const asked = question === undefined ? "" : line(`Asked the user: ${question.replaceAll("\n", "; ")}`);
  const label = asked ? "User's answer" : "User";
  if (!/[\p{Cc}\u2028\u2029]/u.test(text)) return asked + line(`${label}: ${text}`);
  const where = id && text.includes(" characters left out …]\n") ? ` (#${id.replace(/[^\w:-]/g, "")})` : "";
  return `${asked}${label}${where}: ${element("user_said", text)}`;
}

/**
 * Decides how much of the user's words the log holds: all, if they fit. Otherwise the longest lose their middles, and
 * only then are messages left out. Messages that are much alike, as an extension's notices are, count as one long one.
 */
export function fitTyped(steps: readonly Step[], room: number, mask: Mask, elsewhere: readonly string[] = []): Typed {
  const all = steps.filter((step) => step.kind === "user");
  // A second "yes" is no repeat if it answers a new question.
  const answers = new Set(steps.filter((_step, index) => endsInQuestion(steps[index - 1])));
  const repeats = new Set(
    all.filter((one, index) => !one.question && !answers.has(one) && one.text === all[index - 1]?.text),
  );
  const messages = all.filter((message) => !repeats.has(message));
  const alike = Map.groupBy(messages, (message) => likeness(message.question ?? message.text));
  // A list of one-line rules may well start alike, too.
  const isFamily = (some: UserStep[]) => some.length > MOST_RULES || some.some(({ text }) => text.length > RULE_LENGTH);
  const families = new Map(
    [...alike.values()].flatMap((some) => some.map((one) => [one, isFamily(some) ? some : one])),
  );
  const masked = new Map<UserStep, string>();
  const textOf = (message: UserStep) => {
    const text = masked.get(message) ?? mask(message.text);
    masked.set(message, text);
    const isElsewhere = elsewhere.includes(message.id) && !message.earlier && text.length > 200;
    return isElsewhere ? `${shorten(text.replace(/\s+/g, " "), 80)} [shown whole elsewhere in this summary]` : text;
  };

  const fit = (chosen: readonly UserStep[], length: number, limit: number): Typed | undefined => {
    const shown = new Map<Step, Shown>();
    const used = new Map<unknown, number>();
    let tokens = 0;
    for (const message of chosen) {
      const taken = used.get(families.get(message)) ?? 0;
      if (taken > 0 && taken + message.text.length > length) continue;
      used.set(families.get(message), taken + message.text.length);
      // The request is as often after a paste as before it.
      const text = clip(textOf(message), Math.ceil(length * 0.6), Math.floor(length * 0.4));
      const question = message.question && shorten(mask(message.question), Math.min(length, 1200));
      shown.set(message, { text, question });
      tokens += countTokens(renderTyped({ text, question }, message.id));
      if (tokens > limit) return undefined;
    }
    return { shown, repeats, tokens };
  };

  const ranked = byRank(messages);
  const whole = fit(ranked, Number.MAX_SAFE_INTEGER, room);
  if (whole) return whole;

  // The further a paste is from fitting, the less its middle is worth beside the rest of the log.
  const needed = messages.reduce((sum, { id, text }) => sum + (elsewhere.includes(id) ? 0 : countTokens(text)) + 2, 0);
  const share = (least: number) => Math.min(room - GAP_TOKENS, Math.max(room * least, 2 * room - needed));
  const forPastes = largestFitting(room * 4, (length) => fit(ranked, length, share(0.55)) !== undefined);
  const limit = share(0.8);
  const length = Math.max(
    forPastes,
    largestFitting(TYPED_LENGTH, (size) => fit(ranked, size, limit) !== undefined),
  );
  const shortest = Math.floor(Math.min(TYPED_LENGTH / 3, Math.max(20, room)));
  const count =
    length >= shortest
      ? ranked.length
      : largestFitting(ranked.length, (size) => fit(ranked.slice(0, size), shortest, limit) !== undefined);
  return fit(ranked.slice(0, count), Math.max(length, shortest), room) ?? { shown: new Map(), repeats, tokens: 0 };
}

function endsInQuestion(step: Step | undefined): boolean {
  return step?.kind === "reply" && /[?？]/.test(step.text.slice(-200));
}

/** The first message, the last few, those that read like rules, and the rest from the newest back. */
function byRank(messages: readonly UserStep[]): UserStep[] {
  const newest = messages.toReversed();
  const firsts = [messages.find(({ earlier }) => !earlier), messages[0]].filter((first) => first !== undefined);
  const rules = newest.filter(({ text }) => text.length <= TYPED_LENGTH && RULE.test(text));
  return [...new Set([...firsts, ...newest.slice(0, 3), ...rules, ...newest])];
}
