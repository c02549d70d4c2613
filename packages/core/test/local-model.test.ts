import { expect, test } from "vitest";
import { pricesOf, ratesAt } from "../src/compaction/context/billing.ts";
import { cacheLifetimeMs, isLocalModel } from "../src/host/models.ts";

const FREE = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const isLocal = (host, input = 0) => isLocalModel({ baseUrl: host && `http://${host}/v1`, cost: { ...FREE, input } });
const hosted = (traits) => ({ id: "main", name: "Main", baseUrl: "https://api.example.com", cost: FREE, ...traits });

test("a model is local when it is free and on this machine or its network", () => {
  const near = [
    "localhost:8080",
    "127.0.0.1",
    "[::1]",
    "10.0.0.7",
    "172.31.1.1",
    "192.168.1.9",
    "[fd12::1]",
    "Mac.local",
    "gpubox:8080",
    "GPUBOX.",
    "gpubox.tail1234.ts.net",
    "100.64.0.1",
    "100.127.9.9",
    "[fd7a:115c:a1e0::1]",
  ];
  expect(near.filter((host) => !isLocal(host))).toEqual([]);
  expect(
    [
      "172.32.1.1",
      "100.63.0.1",
      "100.128.0.1",
      "",
      "hosts.net",
      "[::1234]",
      "10.example.com",
      "local.example.com",
      "[2001:db8::1]",
    ].filter((host) => isLocal(host)),
  ).toEqual([]);
  expect(isLocal("192.168.1.9", 3)).toBe(false);
});

test("Claude's cache lasts five minutes whoever serves it, unless they say otherwise", () => {
  const minutes = (traits) => cacheLifetimeMs(hosted(traits)) / 60_000;
  expect(minutes({ id: "eu.anthropic.claude-sonnet-4-6" })).toBe(5);
  expect(minutes({ id: "arn:aws:bedrock:eu-west-1:1:application-inference-profile/a1", name: "Opus 5" })).toBe(5);
  expect(minutes({ id: "anthropic/claude-opus-5", promptCache: { short: 600 } })).toBe(10);
  expect(minutes({ id: "qwen-claude-opus-distilled", baseUrl: "http://localhost:8080" })).toBe(60);
  expect(minutes({})).toBe(60);
});

test("a cache miss costs at least the input price, and only a local model is taken to be free", () => {
  expect(ratesAt({ input: 2, output: 12, cacheRead: 0.5, cacheWrite: 0.375 }, 1000).write).toBe(2 / 1e6);
  const { read, write } = ratesAt(pricesOf(hosted({})), 1000);
  expect(write / read).toBeCloseTo(10);
  expect(pricesOf(hosted({ baseUrl: "http://localhost:8080" }))).toEqual(FREE);
});
