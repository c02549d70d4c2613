import { createHash } from "node:crypto";
import type { Step } from "../history.ts";

/** Digests of the lines of a handoff's prompt that are not the user's. */
export function briefingLines({ prompt, goal }: { prompt: string; goal: string }): string[] {
  const typed = new Set(goal.split("\n").map(digest));
  return [...new Set(prompt.split("\n").map(digest))].filter((line) => !typed.has(line));
}

/** Takes a handoff's prompt apart as it was sent, which may be after the user has edited it. */
export function splitOpening(id: string, text: string, digests: readonly string[]): Step[] {
  const known = new Set(digests);
  const lines = text.split("\n");
  const isBriefing = (line: string) => line.trim() !== "" && known.has(digest(line));
  const typed = lines.filter((line) => !isBriefing(line)).join("\n");
  return openingSteps(id, lines.filter(isBriefing).join("\n"), typed);
}

export function openingSteps(id: string, briefing: string, typed: string): Step[] {
  const steps: Step[] = [
    { kind: "notice", source: "briefing", id, text: briefing.trim() },
    { kind: "user", id, text: typed.trim() },
  ];
  return steps.filter(({ text }) => text);
}

function digest(line: string): string {
  return createHash("sha1").update(line.trim()).digest("base64url").slice(0, 8);
}
