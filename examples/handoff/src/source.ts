import type { ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";

/** The session that the work comes from. */
export interface Source {
  branch: SessionEntry[];
  cwd: string;
  /** Undefined under `--no-session`. */
  file: string | undefined;
  /** Set when it is not the open session. `entries` are those of all its branches. */
  picked?: { file: string; title: string; entries: SessionEntry[] };
}

/** The open session, as it is at this moment. */
export function openSource({ cwd, sessionManager }: ExtensionContext): Source {
  return { branch: sessionManager.getBranch(), cwd, file: sessionManager.getSessionFile() };
}
