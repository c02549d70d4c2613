/**
 * Estimates tokens. ASCII counts four characters to the token, as in Pi. Other scripts count by their extra UTF-8
 * bytes, which makes a Korean or Chinese character about one token where Pi would count a quarter.
 */
export function countTokens(text: string): number {
  return Math.ceil(text.length / 4 + (Buffer.byteLength(text) - text.length) * 0.4);
}

/** Keeps the first `head` and last `tail` characters of a long text, and says how many were left out. */
export function clip(text: string, head: number, tail: number): string {
  const omitted = text.length - head - tail;
  if (omitted <= 40) return text;
  // A cut through a surrogate pair would make providers refuse the request.
  return `${text.slice(0, head)}\n[… ${omitted} characters left out …]\n${text.slice(head + omitted)}`.toWellFormed();
}

/** Defuses anything in `text` that could open or close one of `tags`, and leaves the rest as it is. */
export function escapeTags(text: string, tags: readonly string[]): string {
  if (!text.includes("<")) return text;
  return text.replace(new RegExp(`<(?=[\\s/]{0,8}(?:${tags.join("|")})(?![\\w-]))`, "gi"), "&lt;");
}

/** The local date of an entry's timestamp, as `2025-01-06`. Empty if it has none. */
export function dayOf(timestamp: string | undefined): string {
  const time = new Date(timestamp ?? Number.NaN);
  const local = time.getTime() - time.getTimezoneOffset() * 60_000;
  return Number.isNaN(local) ? "" : new Date(local).toISOString().slice(0, 10);
}
