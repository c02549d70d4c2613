/** State of the module loader, which all sessions of a process share, and not of any session. */
let loading: Promise<unknown> = Promise.resolve();

/**
 * Loads a module on first use, to keep it out of Pi's start-up. Use it for every `import()`: Pi's loader hands a
 * module that is still being evaluated to a second importer, whose imports are then undefined, so loads take turns.
 *
 * @example
 * const { render } = await lazy(() => import("./heavy.ts"));
 */
export function lazy<Module>(load: () => Promise<Module>): Promise<Module> {
  const loaded = loading.then(load);
  loading = loaded.catch(() => {});
  return loaded;
}
