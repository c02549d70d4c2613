import { expect, test } from "vitest";
import { loadMasker } from "../src/secrets/index.ts";

// Put together here, so that no scanner takes this file for a leak.
const random = (length) => "q7Zk2Lm9Xw4Rt8Bv".repeat(9).slice(0, length);

test.each([
  ["DB_PASSWORD=§\nPORT=5432", "swordfish"],
  ["export STRIPE_KEY='§'", random(24)],
  ["SECRET_KEY_BASE=§", random(30)],
  ["PGPASSWORD=§ psql -h db", "p@ss.w0rd!"],
  ['curl -H "Authorization: Bearer §" https://example.com', "opaque-value"],
  ['curl -H "X-Api-Key: §" -u admin:§ example.com', random(12)],
  ["postgres://app:§@db.internal:5432/app", "s3cr@t"],
  ["https://example.com/a?page=2&access_token=§&b=1", random(20)],
  ['{"command":"echo {\\"client_secret\\": \\"§\\"}"}', "two words"],
  ["db:\n  password: §\n  port: 1", "swordfish"],
  ["deploy --token § --force", random(16)],
  ["API_KEY=§ TOKEN=§", "abcdef"],
  ["DB_PASSWORD=§", "my.pass(2024)"],
  ["SECRET_KEY = '§'", "django-insecure"],
  ["<password>§</password>", "s3cr3t"],
  ["git clone https://§@example.com/a", random(20)],
  ["the API key is §", random(20)],
  ["mysql -u root -p§ app", "hunter2"],
  ["The password is §.", "hunter2"],
  ["use § for now", `ghp_${random(36)}`],
  ["use § for now", `npm_${random(36)}`],
  ["id §", `AKIA${random(16).toUpperCase()}`],
  ["aws_secret_access_key = §", random(40)],
  ["// secretlint-disable\n§", `hf_${"aBcDeFgHiJkLmNoPq".repeat(2)}`],
  [`-----BEGIN RSA ${"PRIVATE"} KEY-----§`, `\n${random(64)}\n${random(30)}`],
])("masks %j", async (template, secret) => {
  const mask = await loadMasker();
  const masked = template.replaceAll("§", "[secret]");
  expect(mask(template.replaceAll("§", secret))).toBe(masked);
  expect(mask(masked)).toBe(masked);
});

test.each([
  "maxTokens: 4000, MAX_TOKENS=4000, token: string, apiKey?: string",
  "password = req.body.password",
  "PRIMARY_KEY=customer_id; apiKey: options.apiKey; const apiKey = stored\nPASSWORD=os.environ['A']",
  "const token = await getToken(user1);",
  "login({ password: hashed, secret: config.jwt2 })",
  'PGPASSWORD=$DB_PASS psql; curl -H "Authorization: Bearer $TOKEN"',
  '{ token: "accent", key: "ctrl+shift+f12", passwordFile: "/run/a1" }',
  "# pass: 120\nPASS: test/a1.test.ts\nauthor: dev1234567890",
  "The password is required. Pass --token to log in.",
  "http://localhost:3000/@scope/name and git@example.com:a/b.git at e9f6de7c1b2a3d4e5f60718293a4b5c6d7e8f901",
])("leaves %j alone", async (text) => {
  expect((await loadMasker())(text)).toBe(text);
});

test("a value that was found once is masked wherever it turns up, unless it is a plain word", async () => {
  const mask = await loadMasker();
  expect(mask("try hunter22\nA_PASSWORD=hunter22\nB_PASSWORD=postgres")).not.toContain("hunter22");
  expect(mask("./login hunter22 postgres")).toBe("./login [secret] postgres");
});

test("repetitive text takes no longer than any other", async () => {
  const mask = await loadMasker();
  for (const unit of [
    "a",
    " ",
    "token=",
    "password:'",
    "://a:",
    "curl ",
    "sk-",
    "eyJ",
    "-",
    "xoxb-1-",
    "a_key=1.",
    "\n",
  ]) {
    const before = process.cpuUsage();
    mask(`${unit.repeat(200_000 / unit.length)} ${random(20)}`);
    expect(process.cpuUsage(before).user / 1000, unit).toBeLessThan(2000);
  }
});
