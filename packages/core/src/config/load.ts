import { statSync } from "node:fs";
import { join } from "node:path";
import {
  CONFIG_DIR_NAME,
  type ExtensionAPI,
  type ExtensionContext,
  getAgentDir,
  hasTrustRequiringProjectResources,
} from "@earendil-works/pi-coding-agent";
import { claim, errorText, lazy, notify, share } from "../host/index.ts";
import type { Settings, SomeSettings } from "./settings.ts";

export type Scope = "project" | "global";

/** One compact-kit.json. */
export interface ConfigLayer {
  scope: Scope;
  settings: SomeSettings;
  /** Each names the file, the key and what is expected. */
  problems: string[];
}

/** The settings in force, and the files that they come from, project first. */
export interface Config extends Settings {
  layers: ConfigLayer[];
}

export type LoadConfig = (ctx: ExtensionContext) => Promise<Config>;

export const DEFAULTS: Settings = {
  autoCompact: { enabled: true, threshold: "auto", models: {}, exclude: [], midRun: true },
  summarizer: { models: [], thinking: "auto", timeoutSeconds: "auto" },
  compaction: { narrative: true, background: "auto", recordTokens: "auto", instructions: "" },
  recall: { project: true },
  handoff: { confirm: true },
};

/**
 * Makes a function that returns the current config. Files are read again only when they have changed, and the user
 * hears of each problem once, however many extensions load them.
 *
 * @example
 * const loadConfig = createConfigLoader(pi);
 * pi.on("agent_settled", async (_event, ctx) => console.log((await loadConfig(ctx)).summarizer.models));
 */
export function createConfigLoader(pi: ExtensionAPI): LoadConfig {
  const cache = new Map<string, { stamp: string; layer: Promise<ConfigLayer> }>();
  // Pi decides on trust once. Files that a later pull adds must not pass for ones that it asked about.
  let atStart: { asked?: boolean } | undefined;
  const wasAsked = (ctx: ExtensionContext) => {
    atStart ??= share(pi, "trust", {});
    atStart.asked ??= hasTrustRequiringProjectResources(ctx.cwd);
    return atStart.asked;
  };
  pi.on("session_start", (_event, ctx) => void wasAsked(ctx));

  const loadLayer = (ctx: ExtensionContext, scope: Scope) => {
    const path = configPath(ctx, scope);
    const stamp = fileStamp(path);
    if (!stamp) return [];
    const cached = cache.get(path);
    if (cached?.stamp === stamp) return [cached.layer];
    const layer = lazy(() => import("./read.ts")).then(({ readLayer }) => {
      const loaded = { scope, ...readLayer(path, scope === "project" && !wasAsked(ctx) ? ctx.cwd : undefined) };
      const news = loaded.problems.length > 0 && claim(pi, `config:${path}:${stamp}`);
      if (news) notify(ctx, loaded.problems.slice(0, 10).join("\n"), "warning");
      return loaded;
    });
    cache.set(path, { stamp, layer });
    return [layer];
  };

  return async (ctx) => {
    const scopes: Scope[] = ctx.isProjectTrusted() ? ["project", "global"] : ["global"];
    const layers = await Promise.all(scopes.flatMap((scope) => loadLayer(ctx, scope)));
    const merge = <Section extends keyof Settings>(section: Section): Settings[Section] =>
      Object.assign({}, DEFAULTS[section], ...layers.map(({ settings }) => settings[section]).reverse());
    return {
      autoCompact: merge("autoCompact"),
      summarizer: merge("summarizer"),
      compaction: merge("compaction"),
      recall: merge("recall"),
      handoff: merge("handoff"),
      layers,
    };
  };
}

export function configPath(ctx: ExtensionContext, scope: Scope): string {
  return join(scope === "global" ? getAgentDir() : join(ctx.cwd, CONFIG_DIR_NAME), "compact-kit.json");
}

/** Changes whenever the file does. Undefined when there is no file. */
function fileStamp(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && `${stats.ino}:${stats.ctimeMs}:${stats.size}`;
  } catch (error) {
    return errorText(error);
  }
}
