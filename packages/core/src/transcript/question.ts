import type { Call } from "./item.ts";

// Any extension can add tools, so they are told apart by the words that tools commonly use for themselves.
const ASKS_THE_USER =
  /(?:^|_)(?:ask|prompt)_?(?:the_)?(?:user|human|followup)(?!s)|(?:^|_)request_?(?:user|human)_?input|^(?:get_)?(?:user|human)_?input$/;
const ASKS = /^(?:ask_?)?question(?:s|naire)?$|^interview$/;
const MAY_ASK = /(?:^|_)(?:ask|confirm|clarify|select|choose|question)/;
/** What a question to a knowledge base is about. */
const SOURCE_KEY = /^(?:url|repo|library|collection|index|document|path|file)/i;
const CITES_USER =
  /^\W{0,3}(?:the )?user(?:'s)? (?:has )?(?:answer|wrote|said|select|cho[is]|pick|respon|repl|typed|entered|confirm|approv|declin|reject)/i;

/** Whether a call put a question to the user, so that its result is their words. No other output may pass for those. */
export function isAnswer({ tool, args }: Call, result: string): boolean {
  const name = tool.replace(/(?<=[a-z])(?=[A-Z])|-/g, "_").toLowerCase();
  const keys = Object.keys(args);
  const mayAsk = MAY_ASK.test(name) || keys.includes("question") || keys.includes("questions");
  if (!result.trim()) return false;
  if (ASKS_THE_USER.test(name)) return true;
  if (!mayAsk && !ASKS.test(name)) return false;
  if (CITES_USER.test(result)) return true;
  if (keys.some((key) => SOURCE_KEY.test(key))) return false;
  // A browser tool also selects among options, and asks nothing.
  const offersChoices = /"(?:options|choices)":/.test(JSON.stringify(args)) && !/select|choose/.test(name);
  return ASKS.test(name) || offersChoices;
}
