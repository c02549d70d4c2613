import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { Type } from "typebox";
import { fillerText } from "../tokens.ts";

export default function emit(pi: ExtensionAPI): void {
  pi.registerTool({
    name: "emit",
    label: "emit",
    description: "Returns filler of the given size, ending in the given text.",
    parameters: Type.Object({
      tokens: Type.Optional(Type.Number()),
      text: Type.Optional(Type.String()),
      isError: Type.Optional(Type.Boolean()),
    }),
    async execute(_id, { tokens = 0, text, isError }) {
      const output = fillerText(tokens, text);
      if (isError) throw new Error(output);
      return { content: [{ type: "text", text: output }], details: undefined };
    },
  });
}
