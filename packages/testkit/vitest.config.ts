import { defineConfig } from "vitest/config";

// Longer than the testkit's own waits, whose errors say what Pi was doing.
export default defineConfig({ test: { testTimeout: 60_000 } });
