import { initTheme, parseSessionEntries, type Theme } from "@earendil-works/pi-coding-agent";
import { getKeybindings } from "@earendil-works/pi-tui";
import { createRecall } from "@pi-compact-kit/core/recall";
import { buildRecord } from "@pi-compact-kit/core/record";
import { loadViewer } from "@pi-compact-kit/core/ui";
import { median } from "../statistics.ts";
import { elapsed, type Figure, medians, type Plan } from "./figure.ts";
import { count, longSession, recallQueries } from "./setup.ts";

const VIEWER_LINES = 2000;
const FRAME_MS = 16;
const DOWN = "\x1b[B";

/** Calls into core from this process, with no Pi around them. */
export async function measureLibrary({ entries, rounds }: Plan): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const size of entries) figures.push(...(await recordAndRecall(size, rounds)));
  return [...figures, ...(await viewerFrames(rounds))];
}

async function recordAndRecall(size: number, rounds: number): Promise<Figure[]> {
  const session = longSession(size);
  const file = session.toJsonl();
  const [{ record, first, later }] = await medians([file], rounds, async () => {
    // Parsed anew, so that nothing is remembered about these entries.
    const branch = parseSessionEntries(file).filter((line) => line.type !== "session");
    const record = await elapsed(() => buildRecord({ branch, budgetTokens: 6000, cwd: "/", recall: true }));
    const recall = createRecall();
    const [opening = "", ...queries] = recallQueries(session, 10);
    const first = await elapsed(() => recall(branch, { query: opening }));
    const searches: number[] = [];
    for (const query of queries) searches.push(await elapsed(() => recall(branch, { query })));
    return { record, first, later: median(searches) };
  });
  return [
    { measure: `buildRecord, ${count(size)}`, unit: "ms", kit: record, target: 200 },
    { measure: `First search, ${count(size)}`, unit: "ms", kit: first, target: 2000 },
    { measure: `Later search, ${count(size)}`, unit: "ms", kit: later, target: 50 },
  ];
}

async function viewerFrames(rounds: number): Promise<Figure[]> {
  initTheme("dark");
  const createViewer = await loadViewer();
  const line = (_: unknown, at: number) =>
    at % 20 ? `- Step ${at} changed \`src/part${at}.ts\` and **passed**.` : `## Part ${at}`;
  const text = Array.from({ length: VIEWER_LINES }, line).join("\n");
  // Pi exports no theme object. This one colours only the frame; the Markdown has Pi's own.
  const theme = { fg: (_color: string, plain: string) => plain, bold: (plain: string) => plain } as Theme;
  const tui = { terminal: { rows: 24 }, requestRender() {} };

  const [{ open, scroll, grow }] = await medians([text], rounds, async () => {
    const viewer = createViewer({ tui, theme, keybindings: getKeybindings(), pad: 1, onAction() {} });
    const frame = (change: () => void) =>
      elapsed(() => {
        change();
        viewer.render(80);
      });
    const open = await frame(() => viewer.update({ text }));
    const frames: number[] = [];
    for (let step = 0; step < 100; step++) frames.push(await frame(() => viewer.handleInput(DOWN)));
    const grow = await frame(() => viewer.update({ text: `${text}\n- One more line.` }));
    viewer.dispose();
    return { open, scroll: Math.max(...frames), grow };
  });
  const lines = `${VIEWER_LINES.toLocaleString("en-US")} lines`;
  return [
    { measure: `Viewer, first frame, ${lines}`, unit: "ms", kit: open },
    { measure: `Viewer, slowest of 100 scrolled frames, ${lines}`, unit: "ms", kit: scroll, target: FRAME_MS },
    { measure: `Viewer, frame after the text has grown, ${lines}`, unit: "ms", kit: grow },
  ];
}
