/** Options of every call that waits. */
export interface WaitOptions {
  /** Overrides the sandbox's `timeoutMs`. `Infinity` waits for ever. */
  timeoutMs?: number;
}

export const DEFAULT_TIMEOUT_MS = 20_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface Waits {
  /** Resolves with the first defined result of `check`, which runs now and after every change. */
  until<T>(what: string, check: () => T | undefined, options?: WaitOptions): Promise<T>;
  /** Resolves with the first match in a growing list, testing each item once. */
  find<T>(what: string, list: readonly T[], matches: (item: T) => unknown, options?: FindOptions): Promise<T>;
  changed(): void;
  /** Fails every wait, now or later, whose condition does not hold already. */
  end(reason: string): void;
}

export interface FindOptions extends WaitOptions {
  /** Skips this many items from the start of the list. */
  since?: number;
}

/** Waits on one source of changes. A wait that fails has `describe()` in its message. */
export function createWaits(describe: () => string, defaultTimeoutMs = DEFAULT_TIMEOUT_MS): Waits {
  const pending = new Set<() => void>();
  let endReason: string | undefined;

  const until: Waits["until"] = (what, check, { timeoutMs = defaultTimeoutMs } = {}) => {
    // Taken here so that a failure points at the test rather than at a timer.
    const callers = new Error().stack?.replace(/^.*/, "");
    return new Promise((resolve, reject) => {
      const stop = () => {
        clearTimeout(timer);
        pending.delete(attempt);
      };
      const fail = (reason: string) => {
        stop();
        const error = new Error(`${reason} while waiting for ${what}\n${describe()}`);
        error.stack = `${error}${callers}`;
        reject(error);
      };
      const attempt = () => {
        try {
          const value = check();
          if (value !== undefined) {
            stop();
            resolve(value);
          } else if (endReason) fail(endReason);
        } catch (thrown) {
          stop();
          reject(thrown);
        }
      };
      const timer = setTimeout(() => fail(`Timed out after ${timeoutMs} ms`), Math.min(timeoutMs, LONGEST_TIMER_MS));
      pending.add(attempt);
      attempt();
    });
  };

  const changed = () => {
    for (const attempt of pending) attempt();
  };

  return {
    until,
    changed,
    find(what, list, matches, options = {}) {
      let next = options.since ?? 0;
      const scan = () => {
        while (next < list.length) {
          const item = list[next++];
          if (item !== undefined && matches(item)) return item;
        }
        return undefined;
      };
      return until(what, scan, options);
    },
    end(reason) {
      endReason ??= reason;
      changed();
    },
  };
}
