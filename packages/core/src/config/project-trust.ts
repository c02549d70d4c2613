import {
  type ExtensionContext,
  getAgentDir,
  hasTrustRequiringProjectResources,
  ProjectTrustStore,
  parseArgs,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import type { parseConfig } from "./parse.ts";

type Parsed = ReturnType<typeof parseConfig>;

/**
 * Pi trusts a project without asking when it holds none of Pi's own config files. A cloned repository could then
 * choose which provider gets the conversation, or write into the prompt, so those two keys need a real decision.
 */
export function limitToTrust(ctx: ExtensionContext, parsed: Parsed): Parsed {
  const { models, ...summarizer } = parsed.settings.summarizer;
  const { instructions, ...compaction } = parsed.settings.compaction;
  const held = [models?.length && "summarizer.models", instructions && "compaction.instructions"].filter(Boolean);
  if (held.length === 0 || userTrusts(ctx.cwd)) return parsed;
  return {
    settings: {
      ...parsed.settings,
      // The project may have meant to keep the conversation from the global models, so they do not step in.
      summarizer: models ? { ...summarizer, models: [] } : summarizer,
      compaction,
    },
    problems: [...parsed.problems, `${held.join(" and ")}: ignored until you run /trust and then /reload`],
  };
}

function userTrusts(cwd: string): boolean {
  return (
    hasTrustRequiringProjectResources(cwd) ||
    parseArgs(process.argv.slice(2)).projectTrustOverride === true ||
    new ProjectTrustStore(getAgentDir()).get(cwd) === true ||
    SettingsManager.create(cwd).getDefaultProjectTrust() === "always"
  );
}
