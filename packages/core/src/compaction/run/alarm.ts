/**
 * One pending call. An SDK host can dispose of a session without any event, so the timer must not hold on to the
 * session: it reaches the call only through a weak reference.
 */
export function createAlarm() {
  const pending: Pending = {};
  let timer: NodeJS.Timeout | undefined;
  return {
    set(delayMs: number, call: () => Promise<void>): void {
      clearTimeout(timer);
      pending.call = call;
      timer = setTimeout(ring, delayMs, new WeakRef(pending)).unref();
    },
    clear: () => clearTimeout(timer),
  };
}

interface Pending {
  call?(): Promise<void>;
}

function ring(pending: WeakRef<Pending>): void {
  // A `ctx` throws once its session is gone.
  const call = pending.deref()?.call;
  call?.().catch(() => {});
}
