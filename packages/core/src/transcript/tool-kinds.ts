/** What a tool is for. The log and the summarizer both go by this. */
type ToolKind = "read" | "search" | "change" | "question" | "plan" | "report" | "other";

/**
 * Any extension can add tools, so only their names say what they do. `*` stands for any words, or none. The first row
 * that matches counts. A kind that leaves a call out, or takes its result for the user's words, has exact names only.
 */
const TABLE: [ToolKind, string][] = [
  ["read", "read read_file view view_file"],
  ["search", "grep find glob ls list_dir list_files"],
  ["change", "write write_file create_file edit edit_file multi_edit apply_patch"],
  ["question", "question questions questionnaire interview ask_questions plan_mode_question"],
  ["question", "*ask_user* *ask_human* ask_followup_question request_user_input"],
  ["plan", "*todo* *todos* todowrite todoread *plan* *checklist* task_create task_update task_list"],
  ["report", "task *agent* *agents* *subagent* *subagents* *delegate* *oracle* *review* *research* *consult*"],
];

const ROWS = TABLE.map(([kind, names]) => {
  const patterns = names.split(" ").map((name) => name.replace(/^\*/, "(?:.*_)?").replace(/\*$/, "(?:_.*)?"));
  return { kind, pattern: new RegExp(`^(?:${patterns.join("|")})$`) };
});

function match(tool: string): ToolKind {
  const words = tool.replace(/(?<=[a-z])(?=[A-Z])|[-.]/g, "_").toLowerCase();
  return ROWS.find(({ pattern }) => pattern.test(words))?.kind ?? "other";
}

/** Nearly every call of a long session is to one of these. */
const BUILT_IN = new Map(["read", "write", "edit", "bash", "grep", "find", "ls"].map((tool) => [tool, match(tool)]));

export function kindOfTool(tool: string): ToolKind {
  return BUILT_IN.get(tool) ?? match(tool);
}
