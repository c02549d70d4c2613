/** A shorter timer is a poll or a debounce, and runs in real time. */
const LONG_TIMER_MS = 1000;
const NEVER_MS = 2 ** 31 - 1;

/**
 * Puts this process's clocks, and its long global timers, on the recording's time, so that cache warming, cooldowns
 * and deadlines see the recorded pauses. `node:timers/promises` stays real.
 */
export function useRecordedTime() {
  const { setTimeout: realSetTimeout, clearTimeout: realClearTimeout } = globalThis;
  const timers = new Map<unknown, { dueAt: number; fire(): void }>();
  let now = 0;
  shiftClocks(() => now);

  function setRecordedTimeout(callback: (...args: unknown[]) => void, ms = 0, ...args: unknown[]) {
    // undici hands the timers of its connections a WeakRef, and a connection lives in real time.
    if (!(ms >= LONG_TIMER_MS) || args[0] instanceof WeakRef) return realSetTimeout(callback, ms, ...args);
    // A real handle, so that `ref` and `unref` work.
    const handle = realSetTimeout(() => {}, NEVER_MS);
    handle.refresh = () => {
      timers.set(handle, { dueAt: now + ms, fire: () => callback(...args) });
      return handle;
    };
    return handle.refresh();
  }
  globalThis.setTimeout = Object.assign(setRecordedTimeout, realSetTimeout);
  globalThis.clearTimeout = (handle) => {
    timers.delete(handle);
    realClearTimeout(handle);
  };

  return {
    nextTimerAt: () => (timers.size > 0 ? Math.min(...Array.from(timers.values(), ({ dueAt }) => dueAt)) : undefined),
    moveTo(time: number): void {
      now = time;
      for (const [handle, { dueAt, fire }] of timers) {
        if (dueAt > now) continue;
        clearTimeout(handle as NodeJS.Timeout);
        fire();
      }
    },
  };
}

function shiftClocks(offset: () => number): void {
  const realDate = Date.now;
  const realPerformance = performance.now.bind(performance);
  Date.now = () => realDate() + Math.ceil(offset());
  performance.now = () => realPerformance() + offset();
  globalThis.Date = new Proxy(Date, {
    construct: (target, args, child) => Reflect.construct(target, args.length > 0 ? args : [Date.now()], child),
  });
}
