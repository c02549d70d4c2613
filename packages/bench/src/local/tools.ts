/** An extension that gives Pi's tools their scripted output, so that no command is run. */
import { readFileSync } from "node:fs";
import { createCodingTools, type ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Script } from "./script.ts";

export default function scriptedTools(pi: ExtensionAPI): void {
  const results: Script["results"] = JSON.parse(readFileSync("results.json", "utf8"));
  for (const { name, label, description, parameters } of createCodingTools(".")) {
    pi.registerTool({
      name,
      label,
      description,
      parameters,
      async execute(id) {
        const { text = "", isError } = results[id] ?? {};
        return { content: [{ type: "text", text }], details: undefined, isError };
      },
    });
  }
}
