import type { ImageContent } from "@earendil-works/pi-ai";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { projectContext } from "../host/index.ts";
import { withoutEscapes } from "../host/user-text.ts";
import type { TranscriptItem } from "../transcript/item.ts";
import { readHistory } from "../transcript/read.ts";
import { pinnedNotes, readNotes } from "../transcript/stored.ts";
import { narrativeOf } from "../transcript/summary-format.ts";
import type { Span } from "./locate.ts";
import { type EarlierSession, RECALL_TOOL } from "./request.ts";

type CallItem = Extract<TranscriptItem, { kind: "call" }>;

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

/** This session's documents, oldest first. They are read anew for each recall, so there is no index to go stale. */
export function ownDocuments(branch: SessionEntry[]): Document[] {
  const kept = new Set(projectContext(branch).map(({ sourceEntry }) => sourceEntry.id));
  const documents = pastDocuments(branch, [], "");
  for (const document of documents) document.inContext = kept.has(document.id);
  return documents;
}

/**
 * The documents of a branch, none of them in the context.
 *
 * @param edits Made elsewhere, and applied as if they ended the branch.
 */
export function pastDocuments(branch: SessionEntry[], edits: SessionEntry[], idPrefix: string): Document[] {
  const calls = new Map<string, { call: CallItem; caller: Document }>();

  const byEntry = Map.groupBy(searchedItems(branch.concat(edits)), ({ entryId }) => entryId);
  return Array.from(byEntry, ([entryId, items]) => {
    const document: Document = { id: idPrefix + entryId, items, inContext: false, outputIds: [] };
    for (const item of items) {
      if (item.kind === "call") calls.set(item.callId, { call: item, caller: document });
      const origin = item.kind === "result" && calls.get(item.callId);
      if (!origin) continue;
      document.call = origin.call;
      origin.caller.outputIds.push(document.id);
    }
    return document;
  });
}

function searchedItems(branch: SessionEntry[]): TranscriptItem[] {
  const notes = branch.some(pinnedNotes.read) && readNotes(branch);
  return readHistory(branch).flatMap((item) => {
    // Our own answers repeat what they found, and would bring it back after a context edit.
    if ("tool" in item && item.tool === RECALL_TOOL) return [];
    if (item.kind !== "extension" || item.customType !== pinnedNotes.type || !notes) return item;
    // The message that told of a note would go on saying that it applies after it has been dropped.
    const standing = notes.filter((note) => item.text.includes(note.replaceAll("\n", "\n  ")));
    return standing.length > 0 ? { ...item, text: ["Pinned by the user:", ...standing].join("\n") } : [];
  });
}
