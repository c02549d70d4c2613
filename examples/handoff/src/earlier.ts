import { realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { errorText, modelName, notify, plainText } from "@pi-compact-kit/core/host";
import { isWithheldFrom, listProjectSessions, readSessionFile } from "@pi-compact-kit/core/recall";
import { sessionMasker } from "@pi-compact-kit/core/record";
import type { Invocation } from "@pi-compact-kit/core/ui";
import { newestEntry } from "./conversation.ts";
import { openSource, type Source } from "./source.ts";

/** When the session is left out, the goal's first word is taken for it, and "a" or "add" is a part of many an id. */
const SHORTEST_ID = 4;

/** Reads the session that `--from` names. Pi does not open it, since that may write to the file. */
export async function readEarlier(invocation: Invocation, typed: string): Promise<Source> {
  const { ctx, signal } = invocation;
  const file = await locate(invocation, typed);
  const open = openSource(ctx);
  if ((await canonical(file)) === (await canonical(open.file ?? ""))) return open;

  const { header, entries, branch, name, damaged } = await readSessionFile(file, signal).catch((error) => {
    throw new Error(`Cannot start from ${file}: ${error.code === "ENOENT" ? "no such file" : errorText(error)}.`);
  });
  if (!newestEntry(branch)) throw new Error(`There is nothing to hand off in ${file}.`);
  if (damaged) notify(ctx, `Some lines of ${file} cannot be read. What came before them may be missing.`, "warning");

  const cwd = typeof header.cwd === "string" && header.cwd ? header.cwd : ctx.cwd;
  const named = name ? ` "${(await sessionMasker(branch))(name)}"` : "";
  const day = new Date(branch.at(-1)?.timestamp ?? header.timestamp).toLocaleDateString("sv");
  const title = plainText(`session ${header.id.slice(-8)}${named} of ${day}${cwd === ctx.cwd ? "" : `, in ${cwd}`}`);
  const source = { branch, cwd, file, picked: { file, title, entries } };
  await assertMayRead(ctx, source);
  return source;
}

/** A session that used only local models is not given to a remote one. */
export async function assertMayRead(ctx: ExtensionContext, { picked }: Source): Promise<void> {
  if (!picked || !(await isWithheldFrom(ctx, picked.entries))) return;
  const model = ctx.model ? modelName(ctx.model) : "a remote one";
  throw new Error(`The ${picked.title} used only local models, so it is not given to ${model}. Choose a local model.`);
}

async function locate({ ctx, signal }: Invocation, typed: string): Promise<string> {
  const path = resolve(ctx.cwd, typed.replace(/^~(?=[\\/])/, homedir));
  if (/[\\/]/.test(typed)) return path;
  const { sessions, skipped } = await listProjectSessions(ctx, signal);
  const word = typed.toLowerCase();

  if (word === "last") {
    for (const { file, reason } of skipped) notify(ctx, `Skipped ${file}: ${reason}.`, "warning");
    for (const { file } of sessions) {
      // One that cannot be read is reported, since the one before it is other work.
      const read = await readSessionFile(file, signal).catch(() => undefined);
      if (!read || read.damaged || newestEntry(read.branch)) return file;
    }
    throw new Error("This project has no earlier session.");
  }
  if (word.endsWith(".jsonl")) return sessions.find(({ file }) => basename(file) === typed)?.file ?? path;

  // Pi takes the start of an id, and recall shows its end.
  const all = [...sessions, { id: ctx.sessionManager.getSessionId(), file: ctx.sessionManager.getSessionFile() }];
  const ids = all.flatMap(({ id, file }) => (file ? { id: id.toLowerCase(), file } : []));
  const exact = ids.filter(({ id }) => id === word);
  const partly = ids.filter(({ id }) => word.length >= SHORTEST_ID && (id.startsWith(word) || id.endsWith(word)));
  const [found, ...others] = exact.length > 0 ? exact : partly;
  if (!found) throw new Error(`This project has no session "${typed}". --from takes last, a session's id or its file.`);
  if (others.length === 0) return found.file;
  const some = [found, ...others].slice(0, 5).map(({ id, file }) => (exact.length > 0 ? file : id));
  throw new Error(`"${typed}" fits ${others.length + 1} sessions. The newest:\n${some.join("\n")}`);
}

function canonical(path: string): Promise<string> {
  return realpath(path).catch(() => path);
}
