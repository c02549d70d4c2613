import { expect, test } from "vitest";
import { isLocalModel } from "../src/summarizer/models.ts";

const isLocal = (host, price = 0) => isLocalModel({ baseUrl: `http://${host}/v1`, cost: { input: price, output: 0 } });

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
  ];
  expect(near.filter((host) => !isLocal(host))).toEqual([]);
  expect(
    ["172.32.1.1", "10.example.com", "local.example.com", "[2001:db8::1]"].filter((host) => isLocal(host)),
  ).toEqual([]);
  expect(isLocal("192.168.1.9", 3)).toBe(false);
});
