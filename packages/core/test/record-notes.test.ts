import { describe, expect, test } from "vitest";

import { history } from "./record-history.ts";

describe("notes", () => {
  test("come from the whole branch, and stay whole when a smaller window leaves no room", async () => {
    const { user, pin, record } = history();
    const note = "Keep this. ".repeat(150);
    user("First");
    const before = user("Second");
    pin("Replaced");
    pin(note);
    const { text, holds } = await record({ before, budgetTokens: 200 });
    expect(text).toContain(`<pinned_note>${note}</pinned_note>`);
    expect(holds).toMatchObject({ notes: 1, omittedUserMessages: 1 });
  });
});
