/** What a sentence can refer to. */
export interface Subject {
  path: string;
  topic: string;
  name: string;
  field: string;
  /** Some other file. */
  other: string;
  noun: string;
  count: number;
}

export type Phrases = readonly ((subject: Subject) => string)[];

export const FIX_REQUESTS: Phrases = [
  (s) => `${s.name} drops the ${s.noun} when ${s.field} is empty. Can you find out why?`,
  (s) => `The ${s.topic} tests started failing after the last merge. Start with ${s.path}.`,
  (s) => `we get duplicate ${s.noun} rows in staging, about ${s.count} a day. i suspect ${s.name}`,
  (s) => `${s.name} takes ${s.count} seconds on a large ${s.noun}. Make it faster without changing its result.`,
  (s) => `Support sent this:\n\nTypeError: ${s.field} is undefined\n    at ${s.name} (${s.path}:${s.count})\n\nFix it.`,
];

export const FEATURE_REQUESTS: Phrases = [
  (s) => `Add ${s.topic} handling in a new file, ${s.path}. Follow the layout of ${s.other}.`,
  (s) => `Next I need a ${s.name} that works on at most ${s.count} ${s.noun} items at a time.`,
  (s) => `Let's split the ${s.topic} logic out of ${s.other}. It should keep ${s.field} as it is.`,
];

export const QUESTIONS: Phrases = [
  (s) => `Where does ${s.field} get set? Don't change anything yet.`,
  (s) => `Explain how the ${s.topic} code fits together with ${s.other}.`,
  (s) => `is ${s.name} still used anywhere, or can it go?`,
];

export const RULES: Phrases = [
  (s) => `Never edit ${s.other}, it is generated.`,
  (s) => `From now on, keep every ${s.noun} batch under ${s.count} items.`,
  (s) => `Do not rename ${s.field}: the mobile app reads it.`,
  (s) => `Always ask me before you change the signature of ${s.name}.`,
  (s) => `Remember that ${s.noun} amounts are whole cents, never floats.`,
];

export const NUDGES: Phrases = [
  () => "go on",
  () => "Yes, do that.",
  (s) => `No, leave ${s.other} out of it. Fix it inside ${s.name}.`,
];

export const REMARKS: Phrases = [
  () => "",
  () => "",
  (s) => `I'll check how ${s.name} treats ${s.field}.`,
  (s) => `The ${s.noun} case looks like the one that matters here.`,
  (s) => `Next, the ${s.topic} side.`,
];

export const FINDINGS: Phrases = [
  (s) => `\`${s.name}\` in \`${s.path}\` is the only place that sets \`${s.field}\`. \`${s.other}\` only reads it.`,
  (s) => `The ${s.topic} code starts at \`${s.name}\`, which checks \`${s.field}\` before it hands on the ${s.noun}.`,
];

export const SUCCESSES: Phrases = [
  (s) => `Done. \`${s.name}\` now handles an empty \`${s.field}\`, and the ${s.topic} tests pass.`,
  (s) => `The change is in \`${s.path}\`:\n\n- \`${s.name}\` checks \`${s.field}\` first\n- the tests pass`,
];

export const SETBACKS: Phrases = [
  (s) => `One test of \`${s.name}\` still fails. The cause may be in \`${s.other}\`, so I stopped here.`,
  (s) => `I could not get the ${s.topic} tests to pass: \`${s.field}\` is still wrong for one ${s.noun}.`,
];
