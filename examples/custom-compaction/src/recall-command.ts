import {
  type Excerpt,
  excerptLines,
  type Recall,
  type RecallRequest,
  recalledLines,
} from "@pi-compact-kit/core/recall";
import type { Invocation } from "@pi-compact-kit/core/ui";

type Call = Invocation<{ project: true; session: string; id: string; offset: string; around: string; latest: true }>;

const AROUND = 3;

/** In the terminal, a list to move through, which leaves nothing in the session. Elsewhere, text. */
export async function runRecall(call: Call, recall: Recall, project: boolean): Promise<void> {
  const { ctx, screen, signal, text } = call;
  const reader = ctx.mode === "tui" ? "list" : "user";
  const title = `Recall ${text}`.trim();
  const ask = (request: RecallRequest) =>
    recall(ctx.sessionManager.getBranch(), request, undefined, { ctx, project, reader, signal });
  const request = typedRequest(call);
  if (request.scope || reader === "list") screen.progress(title)({ status: "Searching.", text: "" });

  if (reader === "user") {
    const recalled = await ask(request);
    return screen.show("Recall", [recalled.summary, ...recalledLines(recalled, true)].join("\n"));
  }

  const open = async (id: string, offset: number) => {
    const { excerpts } = await ask({ id, offset, around: AROUND, scope: request.scope });
    const { lines, line } = surroundings(excerpts, id, offset);
    const session = excerpts[0]?.session;
    await screen.show(session ? `Past session: ${session.name}` : title, lines.join("\n"), { line });
  };

  const { summary, excerpts, listed } = await ask(request);
  const [best] = excerpts;
  if (!best) return screen.say(summary);
  if (!listed && best.match === undefined) return open(best.id, best.offset);

  const items = excerpts.map((one) => excerptLines(one, false));
  const focus = excerpts.findIndex(({ id }) => id === request.id);
  let selected: number | undefined = listed ? (focus < 0 ? items.length - 1 : focus) : 0;
  for (;;) {
    selected = await screen.pick({ title, note: summary, items, selected });
    const hit = excerpts[selected ?? -1];
    if (!hit || selected === undefined) return;
    screen.progress(title);
    await open(hit.id, hit.offset + (hit.match ?? 0));
  }
}

/** The entries as lines, and which of them holds `offset` of the entry `id`. */
function surroundings(excerpts: Excerpt[], id: string, offset: number): { lines: string[]; line: number } {
  let lines: string[] = [];
  let line = 0;
  for (const { session: _session, ...one } of excerpts) {
    if (one.id === id) line = lines.length + one.text.slice(0, offset - one.offset).split("\n").length;
    const rest = one.length - one.offset - one.text.length;
    const more = rest > 0 ? [`… ${rest} more characters: /recall --id ${one.id} --offset ${one.length - rest}`] : [];
    lines = lines.concat(excerptLines(one, true), more, "");
  }
  return { lines, line };
}

/** Numbers stay as they were typed. The search reads them, and says what is wrong with one. */
function typedRequest({ flags: { project, session, id, offset, around, latest }, text }: Call): RecallRequest {
  const scoped = (request: object) => ({ ...request, scope: session ?? (project && "project") });
  if (id) return scoped({ id, offset: offset ?? text, around });
  if (around) return scoped({ id: around, around: text || AROUND });
  if (offset) throw new Error("--offset needs --id ID.");
  return scoped(latest ? { around: text } : { query: text });
}
