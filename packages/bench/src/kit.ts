import { fileURLToPath } from "node:url";

const folder = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const AUTO_COMPACT = folder("packages/auto-compact");
export const CUSTOM_COMPACTION = folder("examples/custom-compaction");
export const ALL_EXTENSIONS = [
  AUTO_COMPACT,
  CUSTOM_COMPACTION,
  ...["handoff", "summarize", "context", "message-renderer"].map((name) => folder(`examples/${name}`)),
];
