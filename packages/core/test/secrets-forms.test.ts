import { expect, test } from "vitest";
import { loadMasker } from "../src/secrets/index.ts";

const random = (length) => "q7Zk2Lm9Xw4Rt8Bv".repeat(9).slice(0, length);

test.each([
  ['{"name":"API_KEY","value":"§"}', random(20)],
  ["gh secret set NPM_TOKEN --body §", random(20)],
  ["AccountName=a;AccountKey=§", `${random(60)}==`],
  ["https://discord.com/api/webhooks/123456/§", random(60)],
  ["curl -b '§' example.com", `session=${random(20)}`],
  ["the password for staging is §", "hunter22"],
  ["here is my key: §", random(32)],
  ["echo § | docker login -u me --password-stdin", random(20)],
  ["echo '§' | sudo -S ls", "swordfish"],
  ["sqlcmd -S db -U sa -P §", "Hunter22!"],
  ["psql 'host=db password=§ user=a'", "swordfish"],
  ["ADMIN_PASSWORD_PROD=§", "swordfish"],
  ["GITHUB_PAT=§", random(30)],
  ["password: |\n  §", random(20)],
  ["requests.get(url, auth=('admin', '§'))", "hunter22"],
  ["vault login §", `hvs.${random(24)}`],
])("masks %j", async (template, secret) => {
  expect((await loadMasker())(template.replace("§", secret))).toBe(template.replace("§", "[secret]"));
});

test.each([
  "the password for staging is wrong",
  "the token for the closing brace is missing",
  "connect(host=host, password=password)",
  "bypass=enabled OUTPUT_PATH=build2024 FILE_PATTERN=abc123def",
])("leaves %j alone", async (text) => {
  expect((await loadMasker())(text)).toBe(text);
});
