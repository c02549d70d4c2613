import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { projectContext } from "@pi-compact-kit/core/host";
import { pinnedNotes, readNotes } from "@pi-compact-kit/core/record";

/** What one message tells the model about the notes. */
export interface News {
  pinned: string[];
  dropped: string[];
}

/** The message that carries the news. It shares its type with the entry that holds the notes. */
export function newsMessage(news: News) {
  const list = (heading: string, notes: string[]) =>
    notes.length > 0 ? [heading, ...notes.map((note) => `- ${note.replaceAll("\n", "\n  ")}`)] : [];
  const lines = [
    ...list("The user has withdrawn these pinned notes, which no longer apply:", news.dropped),
    ...list("The user has pinned these notes, which apply until they are withdrawn:", news.pinned),
    "There is no need to acknowledge the notes.",
  ];
  return { customType: pinnedNotes.type, content: lines.join("\n"), display: false, details: { version: 1, ...news } };
}

/**
 * What the model has yet to hear. It is worked out from the branch, so it holds after a restart, after `/tree`, and
 * after a summary that left the notes out.
 *
 * @param queued News that is sent, but may not be on the branch yet.
 */
export function findNews(branch: SessionEntry[], queued: News[]): News | undefined {
  if (!branch.some(pinnedNotes.read)) return undefined;
  const notes = readNotes(branch);
  const inContext = notesInContext(branch, queued);
  const pinned = notes.filter((note) => !inContext.has(note));
  const dropped = [...notesHeard(branch, queued)].filter((note) => !notes.includes(note));
  return pinned.length + dropped.length > 0 ? { pinned, dropped } : undefined;
}

/** The notes that the model can read now, in the summary or in a message. */
function notesInContext(branch: SessionEntry[], queued: News[]): Set<string> {
  const notes = new Set<string>();
  for (const { sourceEntry: entry, messages } of projectContext(branch)) {
    if (messages.length === 0) continue;
    if (entry.type === "compaction") {
      const end = branch.findIndex(({ id }) => id === entry.id);
      for (const note of readNotes(branch.slice(0, end))) if (entry.summary.includes(note)) notes.add(note);
    }
    apply(notes, readNews(entry));
  }
  for (const news of queued) apply(notes, news);
  return notes;
}

/** The notes that the model may believe to be in force: even one that has left the context may live on in a narrative. */
function notesHeard(branch: SessionEntry[], queued: News[]): Set<string> {
  const notes = new Set<string>();
  let pinned: string[] = [];
  for (const entry of branch) {
    if (pinnedNotes.read(entry)) pinned = readNotes([entry]);
    // A summary's record holds the notes, and so does the prompt that opens a session after a handoff.
    if (entry.type === "compaction" || (entry.type === "message" && entry.message.role === "user")) {
      apply(notes, { pinned });
    }
    apply(notes, readNews(entry));
  }
  for (const news of queued) apply(notes, news);
  return notes;
}

function readNews(entry: SessionEntry): Partial<News> | undefined {
  // The message that opens a session after a handoff lists its notes in the same way.
  const ours = entry.type === "custom_message" && entry.customType.startsWith("compact-kit:");
  return ours ? (entry.details as Partial<News> | undefined) : undefined;
}

function apply(notes: Set<string>, news: Partial<News> | undefined): void {
  for (const note of news?.pinned ?? []) notes.add(note);
  for (const note of news?.dropped ?? []) notes.delete(note);
}
