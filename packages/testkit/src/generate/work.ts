import type { ToolStep } from "../session/builder.ts";
import { createCodebase, type SourceFile, type SourceFunction } from "./codebase.ts";
import * as phrases from "./phrases.ts";
import type { Random } from "./random.ts";
import { createToolSteps } from "./tool-steps.ts";

export type Step = { prompt: string } | { answer: string } | { text: string; tools: ToolStep[] };

/** Endless coding work, one task after another. `scale()` stretches files and logs; 1 is their usual size. */
export function* work(random: Random, scale: () => number): Generator<Step, never> {
  const code = createCodebase(random);
  const tools = createToolSteps(random, code);
  const sized = (min: number, max: number) => Math.ceil(random.int(min, max) * scale());
  const visit = () => code.visit(sized(3, 24));

  function taskOn(file: SourceFile, target: SourceFunction) {
    const other = visit();
    const subject = { path: file.path, topic: file.topic, name: target.name, field: target.field, other: other.path };
    const say = (choices: phrases.Phrases) =>
      random.pick(choices)({ ...subject, noun: code.noun(), count: random.int(3, 90) });
    const call = (...steps: ToolStep[]): Step => ({ text: say(phrases.REMARKS), tools: steps });
    const ask = (choices: phrases.Phrases, withRule = random.chance(0.25)): Step => ({
      prompt: say(choices) + (withRule ? ` ${say(phrases.RULES)}` : ""),
    });

    function* explore(): Generator<Step> {
      if (random.chance(0.6)) yield call(tools.search(file, target));
      yield call(tools.read(file), ...(other !== file && random.chance(0.4) ? [tools.read(other)] : []));
      while (random.chance(0.45)) yield call(tools.read(visit()));
      if (random.chance(0.12)) yield call(tools.log(sized(100, 500)));
    }

    function* makeTestsPass(): Generator<Step> {
      while (random.chance(0.55)) {
        yield call(tools.test(file, target));
        if (random.chance(0.2)) {
          yield { answer: say(phrases.SETBACKS) };
          if (random.chance(0.6)) return;
          yield ask(phrases.NUDGES);
        }
        if (random.chance(0.3)) yield* explore();
        yield call(tools.edit(file, target));
      }
      yield call(tools.test(file));
      yield { answer: say(phrases.SUCCESSES) };
    }

    return {
      *fix(withRule?: boolean): Generator<Step> {
        yield ask(phrases.FIX_REQUESTS, withRule);
        yield* explore();
        yield call(tools.edit(file, target));
        while (random.chance(0.5)) yield call(tools.edit(file, random.pick(file.functions)));
        yield* makeTestsPass();
      },
      *feature(): Generator<Step> {
        yield ask(phrases.FEATURE_REQUESTS);
        yield call(tools.read(other));
        yield call(tools.write(file));
        yield* makeTestsPass();
      },
      *question(): Generator<Step> {
        yield ask(phrases.QUESTIONS);
        yield* explore();
        yield { answer: say(phrases.FINDINGS) };
      },
    };
  }

  const taskIn = (file: SourceFile) => taskOn(file, random.pick(file.functions));
  yield* taskIn(visit()).fix(true);
  for (;;) {
    if (random.chance(0.55)) yield* taskIn(visit()).fix();
    else if (random.chance(0.6)) yield* taskIn(code.addFile(sized(2, 8))).feature();
    else yield* taskIn(visit()).question();
  }
}
