import type { Call } from "../../../transcript/item.ts";

const SELF_EVIDENT =
  /^(?:_\w+|query|question|url|path|content|text|title|label|message|description|code|prompt|action|status)$/;
const NOISE = /^(?:timeout\w*|limit|offset|activeForm|max_?\w+)$/i;

/** Any tool's arguments as plain lines. Each member of a list, such as a todo item, gets a line. */
export function argumentText(value: unknown, key = ""): string {
  if (value === null || value === undefined || NOISE.test(key)) return "";
  if (typeof value !== "object") return !key || SELF_EVIDENT.test(key) ? String(value) : `${key}=${value}`;
  if (Array.isArray(value)) {
    const members = value.map((member) => argumentText(member));
    const words = members.every((member) => !/\s/.test(member));
    return words ? argumentText(members.join(","), key) : members.join("\n");
  }
  const parts = Object.entries(value).map(([name, member]) => argumentText(member, name));
  const isShort = (part: string) => part.length < 200 && !part.includes("\n");
  return [parts.filter((part) => part && isShort(part)).join(", "), ...parts.filter((part) => !isShort(part))]
    .filter(Boolean)
    .join("\n");
}

/** Every text in a tool's arguments, however deep. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" ? Object.values(value ?? {}).flatMap(stringsIn) : [];
}

/** The lines that an edit, a write or a patch adds and removes, without their indentation. */
export function changedLines(args: Call["args"]): { added: string[]; removed: string[] } {
  const before: string[] = [];
  const after: string[] = [];
  const visit = (value: unknown, key: string) => {
    if (typeof value === "object") for (const [name, member] of Object.entries(value ?? {})) visit(member, name);
    else if (typeof value !== "string") return;
    else if (/^(?:old|search|find)/i.test(key)) before.push(value);
    else if (/^(?:new|replace|content|text|file_text|insert_text|code)/i.test(key)) after.push(value);
    else if (/^(?:input|patch|diff)/i.test(key)) {
      before.push(...(value.match(/(?<=^-)(?!--).*/gm) ?? []));
      after.push(...(value.match(/(?<=^\+)(?!\+\+).*/gm) ?? []));
    }
  };
  visit(args, "");
  const [old, next] = [linesOf(before), linesOf(after)];
  return { added: [...next].filter((one) => !old.has(one)), removed: [...old].filter((one) => !next.has(one)) };
}

function linesOf(texts: string[]): Set<string> {
  return new Set(
    texts
      .join("\n")
      .split("\n")
      .map((one) => one.trim())
      .filter(Boolean),
  );
}
