import { rmSync, statfsSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { buildSession, type Sandbox } from "@pi-compact-kit/testkit";
import { hash } from "../probes/history.ts";
import { UserError } from "../user-error.ts";

const DAY_MS = 86_400_000;

/** A free model on this machine, from which no recording is withheld for the models that it used. */
export const LOCAL_MODEL = { id: "main", cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } };

/** Makes a function that adds sessions to the sandbox's project. Their ids are the same at every run. */
export function openProject(box: Sandbox, expectedBytes = 0) {
  const probe = box.addSession(buildSession());
  rmSync(probe);
  const folder = dirname(probe);
  const { bavail, bsize } = statfsSync(folder);
  if (bavail * bsize < 2 * expectedBytes) {
    throw new UserError(`${folder} has too little room for ${Math.round(expectedBytes / 1e6)} MB of sessions.`);
  }
  const files: string[] = [];

  /** @param daysEarlier Moves a copy in time, so that it does not pass for a fork. */
  const add = (entries: SessionEntry[], daysEarlier = 0) => {
    const seed = `${files.length}`;
    const ids = new Map(entries.map(({ id }, at) => [id, hash(`${seed} ${at}`).slice(0, 8)]));
    const moved = entries.map((entry) => ({
      ...entry,
      id: ids.get(entry.id),
      parentId: ids.get(entry.parentId ?? "") ?? null,
      timestamp: new Date(Date.parse(entry.timestamp) - daysEarlier * DAY_MS),
      ...(entry.type === "context_edit" && { targetId: ids.get(entry.targetId) }),
      ...(entry.type === "compaction" && { firstKeptEntryId: ids.get(entry.firstKeptEntryId) }),
    }));
    const id = hash(seed).replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
    const header = { type: "session", version: 3, id, timestamp: moved[0]?.timestamp, cwd: box.cwd };
    const file = join(folder, `${id}.jsonl`);
    writeFileSync(file, [header, ...moved].map((line) => `${JSON.stringify(line)}\n`).join(""));
    const ended = moved.at(-1)?.timestamp ?? 0;
    utimesSync(file, ended, ended);
    files.push(file);
  };
  return { folder, files, add };
}
