import { describe, expect, test } from "vitest";
import { buildSession, createSandbox, hasTmux } from "../src/index.ts";

describe.skipIf(!hasTmux)("the terminal UI", () => {
  test("takes text and keys, shows replies, resizes and exits", async () => {
    await using box = await createSandbox();
    box.model.onTurn([{ fault: "stall" }, "the reply"]);
    const term = await box.terminal({
      columns: 60,
      rows: 20,
      session: buildSession().user("earlier").assistant("yes"),
    });
    expect(await term.waitFor("earlier")).not.toContain("Warning");

    term.type("-n 한글 #{pane_id};");
    term.press("Enter");
    const request = await box.model.waitForRequest(() => true);
    expect(request.messages.at(-1).text).toBe("-n 한글 #{pane_id};");
    term.press("Escape");
    await term.waitFor(/aborted/i);
    term.submit("two\nlines");
    expect(await term.waitFor("the reply")).toMatch(/^─{60}$/m);
    expect(box.model.turns[1].messages.at(-1).text).toBe("two\nlines");

    expect(term.screen({ ansi: true })).toContain("\x1b[");
    expect(term.raw()).toContain("\x1b[?2004h");
    expect(term.raw()).toContain("한글");
    term.resize(20, 10);
    await term.waitFor((screen) => /^─{20}$/m.test(screen) && screen.includes("the reply"));
    await expect(term.waitFor("absent", { timeoutMs: 1 })).rejects.toThrow(/Timed out.*the reply/s);

    term.submit("/quit");
    expect(await term.waitForExit()).toBe(0);
  });

  test("keeps scrollback in regular mode, and disposal ends Pi", async () => {
    await using box = await createSandbox({ settings: { tuiMode: "regular" } });
    const source = `export default (pi) => pi.registerCommand("pid", { handler: (_, ctx) => ctx.ui.notify("pid " + process.pid + ".") })`;
    const session = buildSession().user("the top").filler({ tokens: 1000 });
    const term = await box.terminal({ session, extensions: [box.writeExtension("pid", source)] });
    term.submit("/pid");
    const screen = await term.waitFor(/pid \d+\./);
    expect(screen).not.toContain("the top");
    expect(term.screen({ scrollback: true })).toContain("the top");
    await box.dispose();
    expect(() => process.kill(Number(/pid (\d+)/.exec(screen)[1]), 0)).toThrow("ESRCH");
  });

  test("a Pi that cannot start says why", async () => {
    await using box = await createSandbox();
    await expect(box.terminal({ args: ["--no-such-flag"] })).rejects.toThrow(/exited with code 1.*no-such-flag/s);
  });
});
