import type { ImageContent } from "@earendil-works/pi-ai";
import { withoutEscapes } from "../host/user-text.ts";
import type { TranscriptItem } from "../transcript/item.ts";
import { narrativeOf } from "../transcript/summary-format.ts";
import type { Span } from "./locate.ts";
import type { EarlierSession } from "./request.ts";

export type CallItem = Extract<TranscriptItem, { kind: "call" }>;

/** One entry as it is searched. */
export interface Document {
  id: string;
  items: TranscriptItem[];
  inContext: boolean;
  /** For tool output, the call that it answers. */
  call?: CallItem;
  /** For calls, the entries that answer them. */
  outputIds: string[];
  /** Filled in by `textOf`. */
  text?: string;
  /** Masks what comes from another session, before it is searched or cut. */
  mask?: (text: string) => string;
  session?: EarlierSession;
}

export interface Hit {
  document: Document;
  text: string;
  span: Span;
}

/** The text that offsets count in. */
export function textOf(document: Document): string {
  document.text ??= (document.mask ?? String)(unmaskedText(document)).toWellFormed();
  return document.text;
}

export function unmaskedText({ items }: Document): string {
  return withoutEscapes(items.map(itemText).join("\n\n"));
}

export function imagesOf({ items }: Document): ImageContent[] {
  return items.flatMap((item) => ("images" in item && item.images) || []);
}

/** A one-line label. It starts with the kind of entry, so tool output cannot pass for anything else. */
export function sourceOf({ items, call, mask = String }: Document): string {
  const label = [...new Set(items.map((item) => itemLabel(item, call)))].join(", ");
  const line = mask(withoutEscapes(label)).slice(0, 1000).replace(/\s+/g, " ").trim();
  // The end of a path says more than its middle.
  return (line.length > 72 ? `${line.slice(0, 40)}…${line.slice(-31)}` : line).toWellFormed();
}

function itemText(item: TranscriptItem): string {
  if (item.kind === "call") return [`[${item.tool}]`, ...argumentLines(item.args, "")].join("\n");
  // The record that opens a session after a handoff only repeats what is searched in the parent.
  if (item.kind === "extension" && String(item.customType).startsWith("compact-kit:")) return narrativeOf(item.text);
  return item.kind === "shell" ? `$ ${item.command}\n${item.text}` : item.text;
}

/** Not JSON, whose escapes would hide a phrase with a quote or a line break in it. */
function argumentLines(value: unknown, key: string): string[] {
  if (typeof value !== "object" || value === null) return [`${key}: ${value}`];
  return Object.entries(value).flatMap(([name, inner]) => argumentLines(inner, key ? `${key}.${name}` : name));
}

function itemLabel(item: TranscriptItem, call?: CallItem): string {
  switch (item.kind) {
    case "call":
      return `tool call: ${item.tool}`;
    case "result": {
      const subject = [call?.args.path, ...Object.values(call?.args ?? {})].find((value) => typeof value === "string");
      return `tool output${item.isError ? " (failed)" : ""}: ${item.tool} ${subject ?? ""}`;
    }
    case "shell":
      return `output of the user's shell command${item.isError ? " (failed)" : ""}`;
    case "extension":
      return `extension message: ${item.customType}`;
    case "user":
      return item.origin && !item.origin.typed ? "message that an extension sent for the user" : "user message";
    case "agent":
      return "agent message";
    default:
      return item.kind.replace("-", " ");
  }
}
