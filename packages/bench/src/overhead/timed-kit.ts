/** All five extensions as one, with a stopwatch on their handlers. Each turn adds a line to own-time.log. */
import { appendFileSync } from "node:fs";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { ALL_EXTENSIONS } from "../kit.ts";

type Handler = (...args: unknown[]) => unknown;

export default async function timedKit(pi: ExtensionAPI): Promise<void> {
  let ownMs = 0;
  pi.on("turn_start", () => {
    appendFileSync("own-time.log", `${ownMs}\n`);
    ownMs = 0;
  });

  const subscribe = pi.on as (event: string, handler: Handler) => () => void;
  const on = (event: string, handler: Handler) =>
    subscribe(event, async (...args) => {
      const start = performance.now();
      const result = await handler(...args);
      ownMs += performance.now() - start;
      return result;
    });
  for (const folder of ALL_EXTENSIONS) (await import(`${folder}/src/index.ts`)).default({ ...pi, on });
}
