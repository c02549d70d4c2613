import {
  createBashToolDefinition,
  createEditToolDefinition,
  createFindToolDefinition,
  createGrepToolDefinition,
  createLsToolDefinition,
  createReadToolDefinition,
  createWriteToolDefinition,
  type ExtensionAPI,
} from "@earendil-works/pi-coding-agent";
import type { RecordedResult } from "./script.ts";

const BUILT_IN = [
  createReadToolDefinition,
  createBashToolDefinition,
  createEditToolDefinition,
  createWriteToolDefinition,
  createGrepToolDefinition,
  createFindToolDefinition,
  createLsToolDefinition,
];

/**
 * Declares each tool as Pi declares its own, with a body that only waits for the recorded result. A tool that Pi does
 * not have borrows the declaration of `read`, for a realistic size.
 *
 * @returns The function that hands a result to its call.
 */
export function registerRecordedTools(pi: ExtensionAPI, names: string[]): (result: RecordedResult) => void {
  const builtIn = BUILT_IN.map((create) => create("."));
  const waiting = new Map<string, (result: RecordedResult) => void>();

  for (const name of names) {
    const model = builtIn.find((tool) => tool.name === name);
    const { description, parameters } = model ?? createReadToolDefinition(".");
    pi.registerTool({
      name,
      label: name,
      description,
      promptSnippet: model?.promptSnippet,
      promptGuidelines: model?.promptGuidelines,
      // Recorded arguments may follow any schema. They stay in the reply, and the tool never sees them.
      parameters: { ...parameters, required: [] },
      prepareArguments: () => ({}),
      async execute(id) {
        const { text, isError } = await new Promise<RecordedResult>((resolve) => waiting.set(id, resolve));
        waiting.delete(id);
        return { content: [{ type: "text", text }], details: undefined, isError };
      },
    });
  }
  return (result) => waiting.get(result.id)?.(result);
}
