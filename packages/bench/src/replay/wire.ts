import type { RecordedResult } from "./script.ts";

/** From the replay to its extension inside Pi. */
export interface Order {
  /** Recorded time since the start. */
  now: number;
  results?: RecordedResult[];
  note?: string;
}

/** The answer to an order, given once Pi has run out of work. */
export interface Rest {
  /** Of Pi's main thread, since it started. */
  cpuMs: number;
  /** HTTP requests that Pi has made, and those of them that are unfinished. */
  requests: number;
  open: number;
  /** When the first of Pi's long timers is due, in recorded time. */
  timerAt?: number;
}

// Base64, because readline also breaks lines at U+2028 and U+2029.
export const encode = (value: Order | Rest) => `${Buffer.from(JSON.stringify(value)).toString("base64")}\n`;
export const decode = <Value extends Order | Rest>(line: string): Value =>
  JSON.parse(Buffer.from(line, "base64").toString());
