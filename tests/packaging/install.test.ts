import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { publint } from "publint";
import { beforeAll, describe, expect, test } from "vitest";
import { freshClone, PNPM, scratchFolder } from "./checkout.ts";
import { ALL, emptyPi, expectWorking, install } from "./installed.ts";
import { run } from "./shell.ts";

const scratch = scratchFolder();
const clone = join(scratch, "My Clone");
const folderOf = (id) => join(clone, id === "auto-compact" ? "packages" : "examples", id);
const tarballOf = (id) => join(clone, "tarballs", `pi-compact-kit-${id}.tgz`);

beforeAll(() => freshClone(clone), 60_000);

describe("before the workspace is installed", () => {
  test("pnpm refuses to pack an extension without its library", async () => {
    await expect(run(folderOf("handoff"), ...PNPM, "pack")).rejects.toThrow("core is not installed");
  });

  test("a misspelt extension is not packed, and the choices are listed", async () => {
    await expect(run(clone, process.execPath, "scripts/pack.ts", "handof")).rejects.toThrow(/"handof".* handoff/);
  });

  test("npm refuses to pack an extension, and names the command that does", async () => {
    await expect(run(folderOf("handoff"), "npm", "pack")).rejects.toThrow(/Only pnpm.*npm run pack/);
  });
});

describe("after npm run pack", () => {
  let printed = "";
  beforeAll(async () => {
    printed = await run(clone, "npm", "run", "pack");
  }, 240_000);

  test.each(ALL)("%s works alone from its folder", async (id) => {
    await using box = await emptyPi();
    await install(box, relative(box.cwd, folderOf(id)));
    await expectWorking(box, [id]);
  });

  test.each(ALL)("%s works from its tarball, by the printed command and with no registry", async (id) => {
    const source = `npm:@pi-compact-kit/${id}@file:${tarballOf(id)}`;
    expect(printed).toContain(`pi install '${source}'`);
    await using box = await emptyPi();
    await install(box, source, { npm_config_offline: "true", npm_config_cache: join(box.home, "empty-cache") });
    await expectWorking(box, [id]);

    const files = readdirSync(join(box.agentDir, "npm/node_modules/@pi-compact-kit", id));
    expect(files).toEqual(expect.arrayContaining(["LICENSE", "node_modules", "src"]));
    expect(files).not.toContain("test");
  });

  test.each([...ALL, "core", "testkit"])("publint finds nothing in the packed %s", async (id) => {
    if (!ALL.includes(id)) await run(join(clone, "packages", id), ...PNPM, "pack", "--out", tarballOf(id));
    const tarball = new Uint8Array(readFileSync(tarballOf(id))).buffer;
    const { messages } = await publint({ pack: { tarball }, level: "warning" });
    // The files of bundled third-party packages are not ours to fix.
    const ours = messages.filter(({ args }) => !/^\/node_modules\/(?!@pi-compact-kit)/.test(args.actualFilePath));
    expect(ours).toEqual([]);
  });
});
