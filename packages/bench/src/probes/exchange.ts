import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorText } from "@pi-compact-kit/core/host";
import { UserError } from "../user-error.ts";
import { hash } from "./history.ts";

export interface Request {
  role: "write-questions" | "summarize" | "answer" | "grade";
  system: string;
  message: string;
}

/** Gives the reply as `parse` reads it, or undefined while there is none. `parse` throws what is wrong with it. */
export type Ask = <Reply>(request: Request, parse: (reply: string) => Reply) => Promise<Reply | undefined>;

export interface Exchange {
  ask: Ask;
  /** The path of each request without a reply, and where its reply goes. */
  pending: Map<string, string>;
}

/** Agents' file readers cut off lines of about 2,000 characters. This breaks one at a space, if there is one. */
const LONG_LINE = /(?=.{1501})(?:.{1000,1499} |.{1500})/gu;

/**
 * Keeps requests and replies as files that are named for the request's content. So a rerun reuses every reply that
 * still applies, and no name gives away a side. `complete` writes the missing replies; without it, somebody else does.
 */
export function openExchange(folder: string, complete?: (request: Request) => Promise<string>): Exchange {
  try {
    for (const part of ["requests", "replies"]) mkdirSync(join(folder, part), { recursive: true });
  } catch (error) {
    throw new UserError(`Cannot write to ${folder}: ${errorText(error)}`);
  }
  const pending = new Map<string, string>();
  // Two sides can make the same request at once.
  const completions = new Map<string, Promise<void>>();

  const ask: Ask = async (request, parse) => {
    const text = `======== SYSTEM PROMPT ========\n${request.system}\n\n======== MESSAGE ========\n${request.message}\n`;
    const name = `${request.role}-${hash(text).slice(0, 12)}.txt`;
    const requestPath = join(folder, "requests", name);
    const replyPath = join(folder, "replies", name);
    if (!existsSync(replyPath)) {
      writeFileSync(requestPath, text.replaceAll("\0", "").replace(/.{1501,}/g, wrap));
      if (!complete) return void pending.set(requestPath, replyPath);
      if (!completions.has(name)) {
        completions.set(
          name,
          complete(request).then((reply) => writeFileSync(replyPath, reply)),
        );
      }
      await completions.get(name);
    }
    try {
      const reply = readFileSync(replyPath, "utf8").trim();
      if (!reply) throw new Error("it is empty");
      return parse(reply);
    } catch (error) {
      throw new UserError(`${replyPath} cannot be used: ${errorText(error)}. Correct or delete it, and run again.`);
    }
  };
  return { ask, pending };
}

const wrap = (line: string) => line.replace(LONG_LINE, "$&\n");

/** The JSON list in a reply. Models like to put a code fence or a sentence around it. */
export function parseList(reply: string): Record<string, unknown>[] {
  const [list] = /\[\s*\{[\s\S]*\}\s*\]/.exec(reply) ?? [];
  if (!list) throw new Error("it holds no JSON list of objects");
  return JSON.parse(list);
}

/** Reads a list that has an item for each question, with the question's number as its `id`. */
export function parseNumbered(reply: string, count: number): Record<string, unknown>[] {
  const items = parseList(reply);
  return Array.from({ length: count }, (_, index) => {
    const item = items.find((one) => Number(one?.id) === index + 1);
    if (!item) throw new Error(`it has nothing for question ${index + 1}`);
    return item;
  });
}
