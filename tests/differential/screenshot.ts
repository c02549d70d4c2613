import { createHash } from "node:crypto";
import { crc32, deflateSync } from "node:zlib";

/** A grey PNG of noise, which takes 120 KB of a request. */
export function screenshot() {
  const side = 300;
  const word = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  const noise = (row) => createHash("shake128", { outputLength: side }).update(`${row}`).digest();
  const rows = Array.from({ length: side }, (_, row) => [Buffer.of(0), noise(row)]).flat();
  const png = Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([word(side), word(side), Buffer.of(8, 0, 0, 0, 0)])),
    chunk("IDAT", deflateSync(Buffer.concat(rows))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
  return { type: "image", mimeType: "image/png", data: png.toString("base64") };
}
