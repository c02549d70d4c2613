import type { ThemeColor } from "@earendil-works/pi-coding-agent";

export interface Look {
  label: string;
  /** One column wide, and different for each, so that the map can be read without colour. */
  symbol: string;
  color: ThemeColor;
}

/** What the window is divided into, in the order of the map. */
export const PARTS = {
  system: { label: "System prompt", symbol: "■", color: "muted" },
  tools: { label: "Tools", symbol: "▲", color: "thinkingMedium" },
  summary: { label: "Summary", symbol: "◆", color: "accent" },
  user: { label: "Your messages", symbol: "●", color: "success" },
  extensions: { label: "Extensions", symbol: "◇", color: "success" },
  replies: { label: "Replies", symbol: "○", color: "syntaxString" },
  thinking: { label: "Thinking", symbol: "≈", color: "thinkingXhigh" },
  output: { label: "Tool output", symbol: "□", color: "mdLink" },
  images: { label: "Images", symbol: "▼", color: "warning" },
  unexplained: { label: "Unexplained", symbol: "?", color: "error" },
  since: { label: "New, estimated", symbol: "+", color: "text" },
  free: { label: "Free", symbol: "·", color: "dim" },
} as const satisfies Record<string, Look>;

export type Part = keyof typeof PARTS;

/** Drawn between two cells, so that they hide none. */
export const MARKS = {
  threshold: { label: "Threshold", symbol: "│", color: "warning" },
  limit: { label: "Limit", symbol: "║", color: "error" },
} as const satisfies Record<string, Look>;
