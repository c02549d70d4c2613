import { getAgentDir, ProjectTrustStore, parseArgs, SettingsManager } from "@earendil-works/pi-coding-agent";
import type { parseConfig } from "./parse.ts";
import { noSettings } from "./settings.ts";

type Parsed = ReturnType<typeof parseConfig>;

/**
 * Pi trusts a project without asking when it holds none of Pi's own config files. A cloned repository could then
 * decide whether and where conversations are sent, write into the prompt or spare the agent a question, so those keys
 * need a real decision.
 */
export function limitToTrust(cwd: string, parsed: Parsed): Parsed {
  const trust = userTrust(cwd);
  if (trust === "always") return parsed;
  const advice = "ignored until you run /trust and then /reload";
  if (trust === "never") return { settings: noSettings(), problems: [advice] };

  const { summarizer, compaction, recall, handoff } = parsed.settings;
  const held = [
    summarizer.models?.length && "summarizer.models",
    compaction.narrative === true && "compaction.narrative",
    compaction.instructions && "compaction.instructions",
    recall.project === true && "recall.project",
    handoff.confirm === false && "handoff.confirm",
  ].filter(Boolean);
  if (held.length === 0) return parsed;
  // The project may have meant to keep the conversation from the global models, so they do not step in.
  if (summarizer.models) summarizer.models = [];
  if (compaction.narrative === true) delete compaction.narrative;
  delete compaction.instructions;
  if (recall.project === true) delete recall.project;
  if (handoff.confirm === false) delete handoff.confirm;
  return { ...parsed, problems: [...parsed.problems, `${held.join(", ")}: ${advice}`] };
}

function userTrust(cwd: string) {
  const decided =
    parseArgs(process.argv.slice(2)).projectTrustOverride === true ||
    new ProjectTrustStore(getAgentDir()).get(cwd) === true;
  return decided ? "always" : SettingsManager.create(cwd).getDefaultProjectTrust();
}
