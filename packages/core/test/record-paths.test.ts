import { expect, test } from "vitest";
import { history } from "./record-history.ts";

const standing = async (work) => (await work.record()).text.match(/^(?:Changed|Deleted|Read): .*/gm) ?? [];

test.for([
  ["bash", { command: "tail -c 5k big.txt; touch -d yesterday stamp" }, ["Changed: stamp", "Read: big.txt"]],
  ["bash", { command: "cp -t dest a.txt" }, ["Changed: dest/a.txt"]],
  ["bash", { command: "[[ $a > b.txt ]] && echo later" }, []],
  ["powershell", { command: "Move-Item -Destination new\\z.ts -Path z.ts" }, ["Changed: new/z.ts"]],
  ["write", { path: "file:///app/src/a.ts", content: "a" }, ["Changed: src/a.ts"]],
])("%s %j names the right files", async ([tool, args, lines]) => {
  const work = history();
  work.tool(tool, args, "ok");
  expect(await standing(work)).toEqual(lines);
});

test("a Windows file has one name whatever the case of its drive", async () => {
  const work = history("C:\\app");
  work.tool("write", { path: "src\\a.ts", content: "a" }, "ok");
  work.tool("read", { path: "c:\\app\\src\\a.ts" }, "a");
  expect(await standing(work)).toEqual(["Changed: src/a.ts"]);
});
