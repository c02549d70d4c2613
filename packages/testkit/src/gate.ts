export interface Gate {
  /** Resolves once `open` has been called. */
  readonly opened: Promise<void>;
  open(): void;
}

/**
 * Holds a reply back until the test is ready for it.
 *
 * @example
 * const summary = gate();
 * box.model.onSummary(() => summary.opened);
 */
export function gate(): Gate {
  const { promise, resolve } = Promise.withResolvers<void>();
  return { opened: promise, open: () => resolve() };
}
