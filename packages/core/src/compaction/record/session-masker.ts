import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Masker } from "../../secrets/index.ts";
import { collectHistory } from "./collect/collect.ts";
import { maskerFor } from "./collect/secrets.ts";

export function sessionMasker(branch: SessionEntry[], cwd: string): Promise<Masker> {
  return maskerFor(collectHistory({ branch, cwd }));
}
