import { basename } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** Vitest takes a file's size for its duration until it has run it once. These are short files that take long. */
const LONG = ["template", "install", "differential", "release", "install-git"];

class LongFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => LONG.includes(basename(moduleId, ".test.ts"));
    return (await super.sort(files)).toSorted((a, b) => isLong(b) - isLong(a));
  }
}

export default defineConfig({
  test: {
    testTimeout: 90_000,
    isolate: false,
    // One more than two cores, since a worker often waits for a timer or the registry.
    maxWorkers: 3,
    sequence: { sequencer: LongFirst },
  },
});
