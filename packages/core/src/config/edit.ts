import { applyEdits, createScanner, format, getNodeValue, type Node } from "jsonc-parser";
import { FORMAT_VERSION, findKey, parseConfig, parseRoot } from "./parse.ts";

/** A change to one key of `autoCompact`. The exclusion list changes from what the file holds once it is locked. */
export type AutoCompactEdit =
  | { key: "enabled"; value: boolean }
  | { key: "threshold"; value: string | number }
  | { key: "exclude"; change(rules: string[]): { remove: string[]; add: string[] } };

/**
 * Applies an edit to the text of a config file. It splices values in and out by position: jsonc-parser's `modify`
 * drops the comments next to a removed item, and moves a line's comment to the item that it adds.
 */
export function editConfig(original: string, edit: AutoCompactEdit): string {
  const fresh = `${original && "\n"}{\n  "version": ${FORMAT_VERSION}\n}\n`.replaceAll("\n", lineEnd(original));
  let text = parseRoot(original) ? original : original + fresh;
  const root = () => parseRoot(text) as Node;
  const sections = () => findKey(root(), "autoCompact").map(({ node }) => node);
  const values = () => sections().flatMap((section) => findKey(section, edit.key).map(({ node }) => node));

  if (sections().length === 0) text = append(text, root(), '"autoCompact": {}');
  if (sections().some(({ type }) => type !== "object")) throw new Error("autoCompact: expected an object");
  if (values().length > 1) throw new Error(`autoCompact.${edit.key}: is set twice; keep one`);
  if (values().length === 0) text = append(text, sections()[0] as Node, `"${edit.key}": []`);
  const value = () => values()[0] as Node;

  if (edit.key !== "exclude") return replace(text, value(), JSON.stringify(edit.value));

  const rules = readRules(text);
  const { remove, add } = edit.change(rules);
  if (value().type === "string") text = replace(text, value(), JSON.stringify([getNodeValue(value())]));
  for (const [index, rule] of [...rules.entries()].reverse()) {
    if (remove.includes(rule)) text = removeItem(text, value().children?.[index] as Node);
  }
  for (const rule of add) text = append(text, value(), JSON.stringify(rule));
  readRules(text);
  return text;
}

const lineEnd = (text: string) => (text.includes("\r\n") ? "\r\n" : "\n");

function readRules(text: string): string[] {
  const { settings, problems } = parseConfig(text);
  const problem = problems.find((candidate) => candidate.startsWith("autoCompact.exclude:"));
  if (problem) throw new Error(problem);
  return settings.autoCompact.exclude ?? [];
}

function replace(text: string, { offset, length }: Pick<Node, "offset" | "length">, content: string): string {
  return applyEdits(text, [{ offset, length, content }]);
}

/** The position of the comma that follows a node, if one does. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(node.offset + node.length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function removeItem(text: string, item: Node): string {
  const previous = item.parent?.children?.findLast(({ offset }) => offset < item.offset);
  const comma = commaAfter(text, item) ?? (previous && commaAfter(text, previous));
  const start = text.slice(0, item.offset).trimEnd().length;
  // Its own line goes with it, unless that would pull the rest of the line into a comment above.
  const alone = /^,?[ \t]*\r?\n/.test(text.slice(item.offset + item.length));
  const offset = alone ? start : item.offset;
  const edits = [{ offset, length: item.offset + item.length - offset, content: "" }];
  return applyEdits(text, comma === undefined ? edits : [...edits, { offset: comma, length: 1, content: "" }]);
}

/** Adds a last member to an object or array, after any comments, and indents it like the rest of the file. */
function append(text: string, parent: Node, member: string): string {
  const last = parent.children?.at(-1);
  const eol = lineEnd(text);
  const close = parent.offset + parent.length - 1;
  const end = text.slice(0, close).trimEnd().length;
  let added = replace(text, { offset: end, length: close - end }, eol + member + eol);
  const comma = last && commaAfter(text, last) === undefined ? "," : "";
  if (last) added = replace(added, { offset: last.offset + last.length, length: 0 }, comma);

  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const range = { offset: end + comma.length, length: member.length + 2 * eol.length + 1 };
  const insertSpaces = !indent.includes("\t");
  return applyEdits(added, format(added, range, { eol, insertSpaces, tabSize: insertSpaces ? indent.length : 4 }));
}
