import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { Check } from "typebox/value";
import { isObject, KEYS, type Key } from "./keys.ts";
import { CAUTIOUS, noSettings, type Settings, type SomeSettings } from "./settings.ts";

export const FORMAT_VERSION = 1;

/**
 * Reads the text of a compact-kit.json. A bad key gives a problem and leaves the others in force.
 *
 * @throws When the text as a whole cannot be understood.
 */
export function parseConfig(text: string): { settings: SomeSettings; problems: string[] } {
  const settings = noSettings();
  const problems: string[] = [];
  const root = parseRoot(text);

  const reportUnknown = (parent: Node | undefined, known: string[], prefix: string) => {
    for (const { name } of properties(parent)) {
      if (known.some((key) => fold(key) === fold(name))) continue;
      problems.push(`unknown key ${prefix}${quote(name)}; expected one of ${known.join(", ")}`);
    }
  };
  reportUnknown(root, [...Object.keys(KEYS), "version", "$schema"], "");

  for (const section of Object.keys(KEYS) as (keyof Settings)[]) {
    const values: Record<string, unknown> = settings[section];
    const cautious: Record<string, unknown> = CAUTIOUS[section];
    const nodes = findKey(root, section).map(({ node }) => node);
    if (nodes.some((node) => node.type !== "object")) {
      problems.push(`${section}: expected an object with any of ${Object.keys(KEYS[section]).join(", ")}`);
      Object.assign(values, cautious);
      continue;
    }
    for (const node of nodes) reportUnknown(node, Object.keys(KEYS[section]), `${section}.`);

    for (const [name, key] of Object.entries<Key>(KEYS[section])) {
      const given = nodes.flatMap((node) => findKey(node, name)).map(({ node }) => getNodeValue(node));
      if (given.length === 0) continue;
      const value = key.tidy(given[0]);
      const conflict = given.some((other) => JSON.stringify(key.tidy(other)) !== JSON.stringify(value));
      if (!conflict && Check(key.schema, value)) {
        values[name] = value;
        continue;
      }
      const cause = conflict
        ? "is set twice; keep one"
        : `expected ${key.expected}, but found ${quote(culprit(key, given[0]))}`;
      problems.push(`${section}.${name}: ${cause}`);
      if (name in cautious) values[name] = cautious[name];
    }
  }
  return { settings, problems };
}

/** The member of a list or an object that is at fault, or else the whole value. */
function culprit(key: Key, value: unknown): unknown {
  const members = isObject(value) ? Object.entries(value).map(([name, own]) => ({ [name]: own })) : [value].flat();
  return members.find((member) => !Check(key.schema, key.tidy(member))) ?? value;
}

/** The file's top-level object, or undefined when it holds nothing but comments. */
export function parseRoot(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const lines = text.slice(0, errors[0].offset).split(/\r\n?|\n/);
    const cause = printParseErrorCode(errors[0].error).replace(/(?<=.)[A-Z]/g, " $&");
    const place = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    throw new Error(`${cause.toLowerCase()} at ${place}; expected UTF-8 JSON, with straight double quotes`);
  }
  if (root && root.type !== "object") throw new Error('expected an object like { "autoCompact": { … } }');
  const version = findKey(root, "version")[0]?.node.value ?? FORMAT_VERSION;
  if (Number(version) !== FORMAT_VERSION) {
    throw new Error(`version: expected ${FORMAT_VERSION}, but found ${quote(version)}; update pi-compact-kit`);
  }
  return root;
}

/** The properties that spell `key`, whatever their case, spaces, dashes or underscores. */
export function findKey(parent: Node | undefined, key: string) {
  return properties(parent).filter(({ name }) => fold(name) === fold(key));
}

function properties(parent: Node | undefined): { name: string; node: Node }[] {
  if (parent?.type !== "object") return [];
  return (parent.children ?? []).flatMap(({ children: [key, node] = [] }) =>
    node ? [{ name: key?.value, node }] : [],
  );
}

function fold(key: string): string {
  return key.toLowerCase().replace(/[\s_-]/g, "");
}

function quote(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}
