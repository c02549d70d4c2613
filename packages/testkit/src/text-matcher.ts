/** A string matches when the text contains it. */
export function textMatcher(pattern: string | RegExp): (text: string) => boolean {
  // `search`, unlike `test`, keeps no position between calls on a global pattern.
  return (text) => (typeof pattern === "string" ? text.includes(pattern) : text.search(pattern) >= 0);
}
