import { RECORD_TAG } from "../transcript/summary-format.ts";
import { PRECEDENCE } from "./format.ts";
import { FOLDER_ALIAS } from "./paths.ts";

/** A user message, taken apart if it holds a record, as the first prompt after a handoff does. */
export interface Unpacked {
  /** What the user sent around the record. */
  own: string;
  /** The user's messages in the earlier session. */
  messages: { text: string; clippedFrom?: string }[];
  files: { path: string; action: "modified" | "read"; names: string }[];
}

/**
 * The earlier session's messages and files join this session's own, so that they outlive its compactions. Its notes
 * are left out, since a handoff pins them again and the user may drop them, and so are its failures, which go stale.
 */
export function unpack(text: string): Unpacked {
  const start = text.indexOf(`<${RECORD_TAG}>\n`);
  const close = `\n</${RECORD_TAG}>`;
  const end = start < 0 ? -1 : text.indexOf(close, start);
  const record = end < 0 ? "" : text.slice(start, end);
  // Anything else between those tags is the user's own text.
  if (!record.includes(PRECEDENCE)) return { own: text, messages: [], files: [] };

  const files: Unpacked["files"] = [];
  let action: "modified" | "read" | undefined;
  const lines = elements(record, "working_set")[0]?.text.split("\n") ?? [];
  const shared = lines.find((line) => line.startsWith(FOLDER_ALIAS))?.split(" stands for ")[1] ?? FOLDER_ALIAS;
  for (const line of lines) {
    const last = files.at(-1);
    if (!/^[- ] /.test(line)) action = line === "Modified:" ? "modified" : line === "Read:" ? "read" : undefined;
    else if (action && line.startsWith("-"))
      files.push({ path: line.slice(2).replace(FOLDER_ALIAS, () => shared), action, names: "" });
    else if (action && last) last.names += line;
  }
  const own = [text.slice(0, start).trimEnd(), text.slice(end + close.length).trimStart()].filter(Boolean).join("\n\n");
  return { own, messages: elements(record, "user_said"), files };
}

function elements(record: string, tag: string): Unpacked["messages"] {
  return record
    .split(`\n<${tag}`)
    .slice(1)
    .map((part) => {
      const start = part.indexOf(">") + 1;
      const text = part.slice(start).split(`</${tag}>`, 1)[0] ?? "";
      return { text, clippedFrom: / entry="(.*)"/.exec(part.slice(0, start))?.[1] };
    });
}
