import { expect, test } from "vitest";
import { usedOnlyLocalModels } from "../src/recall/index.ts";

const FREE = { input: 0, output: 0 };
const MODELS = [
  { provider: "cloud", id: "big", baseUrl: "https://cloud.example", cost: { input: 3, output: 15 } },
  { provider: "mixed", id: "here", baseUrl: "http://127.0.0.1:8080", cost: FREE },
  { provider: "mixed", id: "there", baseUrl: "https://cloud.example", cost: FREE },
];
const modelRegistry = {
  find: (provider, id) => MODELS.find((model) => model.provider === provider && model.id === id),
  getAll: () => MODELS,
};

function reply(name, { stopReason = "stop", total = 0 } = {}) {
  const [provider, model] = name.split("/");
  return { type: "message", message: { role: "assistant", provider, model, stopReason, usage: { cost: { total } } } };
}
const chose = (provider, modelId) => ({ type: "model_change", provider, modelId });

test.each([
  ["a local model", true, [reply("mixed/here")]],
  ["a free remote model of the same provider", false, [reply("mixed/there")]],
  ["a local and a remote one", false, [reply("mixed/here"), reply("cloud/big")]],
  ["a remote one that was only chosen", true, [chose("cloud", "big"), reply("mixed/here")]],
  ["a remote one that failed", true, [reply("mixed/here"), reply("cloud/big", { stopReason: "error" })]],
  ["a remote one that was stopped", true, [reply("mixed/here"), reply("cloud/big", { stopReason: "aborted" })]],
  ["a local one that never replied", true, [chose("cloud", "big"), chose("mixed", "here")]],
  ["a model of a provider that is gone", true, [reply("gone/old")]],
  ["such a model that once charged", false, [reply("gone/old", { total: 0.1 }), reply("gone/old")]],
  ["a model that is gone from a provider with a local one", true, [reply("mixed/old")]],
  ["a model that is gone from a remote provider", false, [reply("cloud/old")]],
  ["no model", false, []],
])("a session with %s counts as local: %s", async (_name, local, entries) => {
  expect(await usedOnlyLocalModels({ modelRegistry }, entries)).toBe(local);
});
