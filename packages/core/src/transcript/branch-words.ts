import type { SessionEntry } from "@earendil-works/pi-coding-agent";

/** Something that the user said. */
export interface Said {
  text: string;
  /** What a question tool asked, if this is its answer. */
  question?: string;
}

/** With `relayed`, an extension sent it in the user's role. */
export type BranchWords = (Said & { relayed?: boolean; file?: string })[];

/** The `details` of a branch summary that the kit wrote. Version 1 had no `words`. */
export function branchDetails(words: BranchWords) {
  return { kit: "pi-compact-kit", version: 2, words };
}

/** What the user said on the branch that a summary stands for. */
export function branchWords(entry: SessionEntry): BranchWords | undefined {
  const details = (entry.type === "branch_summary" ? entry.details : undefined) as
    | Partial<ReturnType<typeof branchDetails>>
    | undefined;
  return details?.kit === "pi-compact-kit" && details.version === 2 ? details.words : undefined;
}
