import { randomUUID } from "node:crypto";
import { globSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { ModelSpec } from "../model/spec.ts";
import type { SessionBuilder } from "./builder.ts";

/** A builder, or the path of a `.jsonl` or `.jsonl.gz` session file. */
export type SessionSource = SessionBuilder | string;

/** Writes a session where Pi keeps those of `cwd`, so that `--continue` and `/resume` find it too. */
export function copySession(source: SessionSource, to: { agentDir: string; cwd: string; model: ModelSpec }): string {
  const folder = join(to.agentDir, "sessions", `--${to.cwd.replace(/^[/\\]/, "").replace(/[/\\:]/g, "-")}--`);
  const file = join(folder, `${randomUUID()}.jsonl`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, typeof source === "string" ? withCwd(source, to.cwd) : source.toJsonl(to));
  return file;
}

/** Only the header changes. Old formats and broken lines reach Pi byte for byte. */
function withCwd(file: string, cwd: string): Buffer {
  const bytes = readBytes(file);
  for (let start = 0, end = 0; start < bytes.length; start = end + 1) {
    end = bytes.indexOf("\n", start);
    if (end < 0) end = bytes.length;
    const [header] = parseLine(bytes.toString("utf8", start, end));
    if (!header) continue;
    if (header.type !== "session") break;
    const line = Buffer.from(JSON.stringify({ ...header, cwd }));
    return Buffer.concat([bytes.subarray(0, start), line, bytes.subarray(end)]);
  }
  throw new Error(`${file} is not a Pi session: it does not start with a {"type":"session"} line.`);
}

function readBytes(file: string): Buffer {
  const bytes = readFileSync(file);
  return file.endsWith(".gz") ? gunzipSync(bytes) : bytes;
}

function parseLine(line: string): (SessionEntry | { type: "session" })[] {
  try {
    const value = JSON.parse(line.trim());
    return value?.type ? [value] : [];
  } catch {
    return [];
  }
}

/** The entries of a session file, without its header. Broken lines are skipped, as Pi skips them. */
export function readSession(file: string): SessionEntry[] {
  const lines = readBytes(file).toString().split("\n");
  return lines.flatMap(parseLine).filter((entry) => entry.type !== "session");
}

export function listSessions(agentDir: string): string[] {
  return globSync("sessions/*/*.jsonl", { cwd: agentDir })
    .map((name) => join(agentDir, name))
    .sort((a, b) => statSync(a).mtimeMs - statSync(b).mtimeMs);
}
