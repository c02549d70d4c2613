const MODIFIERS =
  "(?:(?:export|default|pub(?:\\(\\w+\\))?|public|private|protected|static|abstract|async|final|readonly|get|set) )";
const FORMS = [
  `^${MODIFIERS}*(?:function\\*?|class|interface|enum|struct|trait|def|fn|fun|func(?: \\([^)]*\\))?) ([A-Za-z_$][\\w$]*)\\s*(?:[(<{:]|extends|implements|$)`,
  `^${MODIFIERS}*type ([A-Z]\\w*)(?:<| =| struct| interface)`,
  "^(?:export|pub) (?:const|let|static) ([A-Za-z_$][\\w$]*)",
  "^(?:const )?([A-Z][A-Z\\d]*_[A-Z\\d_]+)(?::[^=]+)? = ",
  "^const ([\\w$]+) = (?:async )?\\([^()]*\\)(?::[^=]+)? =>",
  // A method or a shell function.
  `^${MODIFIERS}*(?!(?:if|for|while|switch|catch|constructor|function|return)\\b)([A-Za-z_$][\\w$]*)\\([^()"']*\\)(?::[^=;]+)? \\{$`,
  "^(?:CREATE|create) (?:TABLE|table) (?:IF NOT EXISTS )?(\\w+)",
];
const DEFINITION = new RegExp(FORMS.join("|"));

/** The name that a line of code defines, in the common languages. The line has no indentation. */
export function definedName(line: string): string | undefined {
  return line.length > 300 ? undefined : DEFINITION.exec(line)?.slice(1).find(Boolean);
}

export function definedNames(lines: readonly string[]): string[] {
  return [...new Set(lines.flatMap((line) => definedName(line) ?? []))];
}

/** Code in a document is an example or a plan, and defines nothing. */
export function isDocument(path: string): boolean {
  return /\.(?:mdx?|txt|rst|adoc|org)$/i.test(path);
}
