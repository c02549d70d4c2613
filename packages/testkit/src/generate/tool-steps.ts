import type { ToolStep } from "../session/builder.ts";
import { type Codebase, type SourceFile, type SourceFunction, sourceText } from "./codebase.ts";
import type { Random } from "./random.ts";

/** Calls of Pi's built-in tools on the made-up project, with what they would print. */
export function createToolSteps(random: Random, code: Codebase) {
  const shell = (command: string, lines: string[], failed = false): ToolStep => ({
    name: "bash",
    args: { command },
    output: [...lines, ...(failed ? ["", "Command exited with code 1"] : [])].join("\n"),
    isError: failed,
  });

  const somewhere = () => {
    const file = code.anyFile();
    return { file, ...random.pick(file.functions) };
  };

  function failure({ path, testPath, python }: SourceFile, { name, field }: SourceFunction): string[] {
    const [expected, actual, line] = [random.int(100, 999), random.int(0, 99), random.int(5, 200)];
    const error = `AssertionError: expected ${field} to be ${expected}, got ${actual}`;
    return python
      ? [`${path}:${line}: in ${name}`, `E   ${error}`, `FAILED ${testPath}::test_${name}`]
      : [` FAIL  ${testPath} > ${name}`, error, `    at ${name} (${path}:${line}:11)`];
  }

  return {
    read: (file: SourceFile): ToolStep => ({ name: "read", args: { path: file.path }, output: sourceText(file) }),

    write: (file: SourceFile): ToolStep => ({
      name: "write",
      args: { path: file.path, content: sourceText(file) },
      output: `Successfully wrote to ${file.path}`,
    }),

    edit: (file: SourceFile, target: SourceFunction): ToolStep => ({
      name: "edit",
      args: { path: file.path, edits: [code.change(file, target)] },
      output: `Successfully replaced 1 block(s) in ${file.path}.`,
    }),

    search(file: SourceFile, { name, lines }: SourceFunction): ToolStep {
      const hit = (path: string, text?: string) => `${path}:${random.int(1, 200)}:${text}`;
      const uses = Array.from({ length: random.int(1, 8) }, () =>
        hit(code.anyFile().path, `  ${name}(${code.noun()})`),
      );
      return shell(`grep -rn ${name} src services`, [hit(file.path, lines[0]), ...uses]);
    },

    /** `broken` is the function whose test fails, at the end of the output. */
    test(file: SourceFile, broken?: SourceFunction): ToolStep {
      const passed = file.functions
        .filter((candidate) => candidate !== broken)
        .map(({ name }) => (file.python ? `${file.testPath}::test_${name} PASSED` : ` ✓ ${name}`));
      const total = `${broken ? "1 failed, " : ""}${passed.length} passed in ${random.int(10, 900) / 100}s`;
      return shell(file.testCommand, [...passed, ...(broken ? failure(file, broken) : []), total], Boolean(broken));
    },

    log(length: number): ToolStep {
      const lines = Array.from({ length }, () => {
        const { file, name, field } = somewhere();
        const level = random.common(["INFO", "DEBUG", "WARN"]);
        return `${level} ${file.path} ${name} ${field}=${random.int(1, 0xffffff).toString(16)} ${random.int(1, 400)}ms`;
      });
      return shell(`tail -n ${length} logs/${code.noun()}.log`, lines);
    },
  };
}
