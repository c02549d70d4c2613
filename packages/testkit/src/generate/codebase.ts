import type { Random } from "./random.ts";
import { camelCase, createVocabulary, pascalCase } from "./vocabulary.ts";

export interface SourceFunction {
  name: string;
  /** The field of its argument that the function turns on. */
  field: string;
  lines: string[];
}

export interface SourceFile {
  path: string;
  testPath: string;
  testCommand: string;
  /** What the file is about, in words. */
  topic: string;
  python: boolean;
  functions: SourceFunction[];
}

export type Codebase = ReturnType<typeof createCodebase>;

export function sourceText({ functions }: SourceFile): string {
  return functions.map(({ lines }) => lines.join("\n")).join("\n\n");
}

/** A made-up project in TypeScript and Python that gains files as they are asked for. */
export function createCodebase(random: Random) {
  const { noun, verb } = createVocabulary(random);
  const files: SourceFile[] = [];
  const paths = new Set<string>();
  const declared = { python: ["load_config"], typescript: ["loadConfig"] };
  const name = (python: boolean, ...parts: string[]) => (python ? parts.join("_") : camelCase(parts));

  function statement(python: boolean, argument: string, field: string): string {
    const callee = random.recent(python ? declared.python : declared.typescript);
    const local = name(python, noun(), noun());
    const limit = `MAX_${noun().toUpperCase()}_${random.pick(["COUNT", "AGE", "SIZE"])}`;
    const error = `${pascalCase([noun()])}Error("${noun()} has no ${noun()}")`;
    const value = `${argument}.${field}`;
    const [inPython, inTypeScript] = random.pick([
      [`${local} = ${callee}(${value})`, `const ${local} = await ${callee}(${value});`],
      [`${local} = min(len(${value}), ${limit})`, `const ${local} = Math.min(${value}.length, ${limit});`],
      [`if not ${value}: raise ${error}`, `if (!${value}) throw new ${error};`],
      [`for item in ${value}: ${callee}(item)`, `for (const item of ${value}) ${callee}(item);`],
      [`# The ${local} is set by ${callee}.`, `// The ${local} is set by ${callee}.`],
    ] as const);
    return python ? `    ${inPython}` : `  ${inTypeScript}`;
  }

  function addFunction(file: SourceFile): void {
    const { python } = file;
    const argument = noun();
    const field = name(python, noun(), random.pick(["id", "list", "code", "total", "key"]));
    const own = name(python, verb(), argument, noun());
    const body = Array.from({ length: random.int(2, 7) }, () => statement(python, argument, field));
    const signature = `${own}(${argument}: ${pascalCase([argument])})`;
    const lines = python
      ? [`def ${signature}:`, ...body, `    return ${argument}`]
      : [`export async function ${signature} {`, ...body, `  return ${argument};`, "}"];
    (python ? declared.python : declared.typescript).push(own);
    file.functions.push({ name: own, field, lines });
  }

  function addFile(functions: number): SourceFile {
    const python = random.chance(0.3);
    const [folder, ...subject] = [noun(), noun(), noun()];
    const stem = subject.join(python ? "_" : "-");
    const path = python ? `services/${folder}/${stem}.py` : `src/${folder}/${stem}.ts`;
    if (paths.has(path)) return addFile(functions);
    const testPath = python ? `tests/${folder}/test_${stem}.py` : `test/${folder}/${stem}.test.ts`;
    const testCommand = `${python ? "pytest -v" : "npx vitest run"} ${testPath}`;
    const file: SourceFile = { path, testPath, testCommand, topic: subject.join(" "), python, functions: [] };
    do addFunction(file);
    while (file.functions.length < functions);
    paths.add(path);
    files.push(file);
    return file;
  }

  return {
    noun,
    addFile,
    /** A file to work on: often a recent one, sometimes one not seen before. */
    visit: (functions: number) => (files.length < 3 || random.chance(0.4) ? addFile(functions) : random.recent(files)),
    anyFile: () => random.recent(files),
    /** Rewrites one statement, and returns the change as the `edit` tool takes it. */
    change(file: SourceFile, target: SourceFunction) {
      const oldText = target.lines.slice(0, 2).join("\n");
      const argument = /\((\w+):/.exec(oldText)?.[1] ?? "self";
      target.lines[1] = statement(file.python, argument, target.field);
      return { oldText, newText: target.lines.slice(0, 2).join("\n") };
    },
  };
}
