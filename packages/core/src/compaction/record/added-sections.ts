import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { CustomSection } from "./types.ts";

const CHANNEL = "compact-kit:sections";

/**
 * Adds a section to every record that the installed kit writes: in compactions, `/tree` summaries and handoffs. Call it
 * in the extension's factory.
 *
 * @example
 * addSection(pi, { title: "Branch", render: ({ branch }) => branch });
 */
export function addSection(pi: ExtensionAPI, section: CustomSection): void {
  pi.events.on(CHANNEL, (sections) => void (sections as CustomSection[]).push(section));
}

/** The sections that extensions add. They are asked each time, so the order in which they load plays no part. */
export function addedSections(pi: ExtensionAPI): CustomSection[] {
  const sections: CustomSection[] = [];
  pi.events.emit(CHANNEL, sections);
  return sections;
}
