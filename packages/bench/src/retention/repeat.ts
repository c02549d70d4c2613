import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { readHistory } from "@pi-compact-kit/core/transcript";
import { createBox, nextRequest, openEntries } from "./compact.ts";
import type { Cut } from "./cuts.ts";
import type { Share } from "./measure.ts";

const ROUNDS = 10;
const NOTES = ["Never push to the release branch.", "배포 전에 항상 `make check`를 실행할 것"];

export interface Repeated {
  compactions: number;
  notes: Share;
  firstMessageIntact: boolean;
}

/** Pins notes, then feeds the recording in tenths, with a compaction and a restart of Pi after each. */
export async function compactRepeatedly(entries: SessionEntry[], cuts: readonly Cut[]): Promise<Repeated> {
  // A tenth of a recording is often smaller than the 20K tokens that Pi keeps, and then it would not compact.
  await using box = await createBox("kit", { compaction: { keepRecentTokens: 1 } });
  const ends = Array.from({ length: ROUNDS }, (_, round) => cuts[Math.ceil((cuts.length * (round + 1)) / ROUNDS) - 1]);
  let branch: SessionEntry[] = [];
  let fed = 0;
  let text = "";
  for (const end of new Set(ends)) {
    if (!end) continue;
    await using pi = await openEntries(box, [...branch, ...entries.slice(fed, end.index)]);
    if (fed === 0) for (const note of NOTES) await pi.prompt(`/keep ${note}`);
    // This leaves the recorded part with something after it, so that all of it can be compacted.
    await pi.prompt("Go on.");
    await pi.send({ type: "compact" });
    text = (await nextRequest(box, pi)).text;
    branch = await pi.branch();
    fed = end.index;
  }
  const first = readHistory(entries).find((item) => item.kind === "user");
  return {
    compactions: branch.filter(({ type }) => type === "compaction").length,
    notes: { found: NOTES.filter((note) => text.includes(note)).length, of: NOTES.length },
    firstMessageIntact: first !== undefined && text.includes(`>${first.text}<`),
  };
}
