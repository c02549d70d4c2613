import { joinPath } from "./paths.ts";

/** One program in a command line, without its quotes. */
export interface SimpleCommand {
  program: string;
  args: string[];
  /** Where it runs, after any `cd`. */
  folder: string;
  /** The targets of `>` and `>>`. */
  outputs: string[];
}

const MAX_LENGTH = 8000;
const TOKEN =
  /#.*|(\d?>>?&?|&>>?|<{1,3}-?)|(&&|\|\||[;|&\n()])|((?:[^\s"'\\;|&<>()]+|\\.|'[^']*'|"(?:[^"\\]|\\[\s\S])*")+)/g;
const QUOTED = /'([^']*)'|"((?:[^"\\]|\\[\s\S])*)"|\\(.)/g;
/** Words that come before the program itself. */
const PREFIX = /^(?:\w+=.*|sudo|env|time|timeout|nohup|exec|if|then|else|do|while|[!{}]|\d+[smh]?)$/;

/** Splits a command line as far as is plain. Nothing is expanded, and nothing is ever run. */
export function parseShell(line: string, cwd: string, tool: string): SimpleCommand[] {
  const text = withoutHeredocs(line).slice(0, MAX_LENGTH);
  // In PowerShell a backslash separates folders, and a backtick continues the line.
  const source = /powershell|pwsh/i.test(tool)
    ? text.replaceAll("\\", "/").replaceAll("`\n", " ")
    : text.replaceAll("\\\n", " ");
  const commands: SimpleCommand[] = [];
  let words: string[] = [];
  let outputs: string[] = [];
  let redirect = "";
  let folder = joinPath("", cwd);
  const outerFolders: string[] = [];
  const finish = (next: string) => {
    const [program, ...args] = words;
    if (program) commands.push({ program, args, folder, outputs });
    if (/^(?:cd|set-location)$/i.test(program ?? "")) folder = joinPath(folder, args[0] ?? "~");
    if (next === "(") outerFolders.push(folder);
    if (next === ")") folder = outerFolders.pop() ?? folder;
    words = [];
    outputs = [];
  };
  for (const [, arrow, operator, quoted] of source.matchAll(TOKEN)) {
    if (arrow) redirect = arrow;
    else if (operator) finish(operator);
    else if (quoted) {
      const word = /['"\\]/.test(quoted) ? quoted.replace(QUOTED, "$1$2$3") : quoted;
      if (redirect.endsWith(">")) outputs.push(word);
      else if (!redirect && (words.length > 0 || !PREFIX.test(word))) words.push(word);
      redirect = "";
    }
  }
  finish("");
  return commands;
}

function withoutHeredocs(line: string): string {
  if (!line.includes("<<")) return line;
  let terminator: string | undefined;
  const isCommand = (text: string) => {
    const inside = terminator !== undefined;
    if (!inside) terminator = /(?<!<)<<-? ?['"]?([A-Za-z_]\w*)/.exec(text)?.[1];
    else if (text.trim() === terminator) terminator = undefined;
    return !inside;
  };
  return line.split("\n").filter(isCommand).join("\n");
}
