import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

/** The user's `outputPad`. Pi passes it to message renderers, but not to entry renderers or custom components. */
export function outputPad(pi: ExtensionAPI): number {
  return pi.getSettings().outputPad === 0 ? 0 : 1;
}
