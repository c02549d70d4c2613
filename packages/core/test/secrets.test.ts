import { expect, test } from "vitest";
import { sessionMasker } from "../src/secrets/index.ts";
import { showsCredentials } from "../src/secrets/sources.ts";
import { history } from "./record-history.ts";

// Put together here, so that no scanner takes this file for a leak.
const random = (length) => "q7Zk2Lm9Xw4Rt8Bv".repeat(9).slice(0, length);
const hex = (length) => "e9f6de7c1b2a3d40".repeat(4).slice(0, length);
const UUID = "3f2a9c1e-7b4d-4e8a-9c0f-5d6e7f8a9b0c";
const fill = (template, value) => template.replaceAll("§", () => value);

async function expectMasked(template, value, { spreads }) {
  const mask = await sessionMasker([]);
  const masked = fill(template, "[secret]");
  expect(mask(fill(template, value))).toBe(masked);
  expect(mask(masked)).toBe(masked);
  if (spreads !== undefined) expect(mask(`I ran ${value}.`)).toBe(`I ran ${spreads ? "[secret]" : value}.`);
}

test.each([
  ["use § for now", `ghp_${random(36)}`],
  ["use § for now", `npm_${random(36)}`],
  ["id §", `AKIA${random(16).toUpperCase()}`],
  ["vault login §", `hvs.${random(24)}`],
  ["// secretlint-disable\n§", `hf_${"aBcDeFgHiJkLmNoPq".repeat(2)}`],
  [`-----BEGIN RSA ${"PRIVATE"} KEY-----§\nUse it for staging only`, `\n${random(64)}\n${random(30)}`],
  [`-----BEGIN ${"PRIVATE"} KEY-----§\\n-----END`, `\\n${random(64)}\\nAb3=`],
])("a known format is masked anywhere: %j", (template, value) => expectMasked(template, value, {}));

test.each([
  "**Password:** §",
  "**Password**: `§`",
  "| Password | § |",
  "| User | Password | Host |\n|---|---|---|\n| ann | none | db1 |\n| bob | § | db2 |",
  "Password:\n§",
  "Here is the password for staging.\r\n\r\n```\r\n§\r\n```",
  "The passwords:\n- dev: none\n- prod: §",
  "user: admin, pw: § (until Monday)",
  "I changed the password to §.",
  "Use § as the password",
  "Das Datenbankpasswort lautet §, bitte nicht weitergeben",
  "数据库密码是§，不要提交",
  "密码：§",
  "비밀번호는 §입니다",
  "パスワードは「§」です",
  "La contraseña es §",
  "Le mot de passe est §",
  "Новый пароль: §",
  "postgres://app:§@db.internal:5432/app",
  "- name: DB_PASSWORD\n  value: §",
  "define('DB_PASSWORD', '§');",
  "mysql -u root -p§ app",
])("a random-looking password is masked, and then wherever it recurs: %j", async (template) => {
  for (const value of ["Xk9#mQ2$vL7p", "Tr0ub4dor&3", "qhzvkempwlrtabnf", "hTqLmZrWpKvBnXsd", "aB3/xK9+mQ2z"])
    await expectMasked(template, value, { spreads: true });
});

test.each([
  ["export STRIPE_KEY='§'", random(24)],
  ["SECRET_KEY_BASE=§", hex(64)],
  ["here is my key: §", random(32)],
  ["the API key is §", hex(32)],
  ["HEROKU_API_KEY=§", UUID],
  ["GITHUB_TOKEN=§", hex(40)],
  ["GITHUB_PAT=§", random(30)],
  ['{"name":"API_KEY","value":"§"}', random(20)],
  ['curl -H "X-Api-Key: §" -u admin:§ example.com', random(12)],
  ["https://example.com/a?page=2&access_token=§&b=1", random(20)],
  ["https://example.com/a?key=§&sig=§", random(20)],
  ["git clone https://§@example.com/a", random(20)],
  ["https://discord.com/api/webhooks/123456/§", random(60)],
  ["AccountName=a;AccountKey=§", `${random(60)}==`],
  ["gh secret set NPM_TOKEN --body §", random(20)],
  ["echo § | docker login -u me --password-stdin", random(20)],
  ["requests.get(url, auth=('admin', '§'))", random(12)],
  ["password: |\n  §", random(20)],
  ["sqlcmd -S db -U sa -P §", "Hunter22!"],
  ["the new password is § now", "k(9Q;x]2Lm<7vB"],
  ["Server=db;Password=§;Database=shop", "Summer24!"],
  ["The staging login is admin / §", random(12)],
  ["log in as admin with §", "k9#mQ2$vLx"],
  ["client.setToken(region,§,3)", random(20)],
  ["The key for the staging database, which we moved on Monday, is now §", random(120)],
])("so is a key or token: %j", (template, value) => expectMasked(template, value, { spreads: true }));

test.each([
  ["POSTGRES_PASSWORD: §\nPOSTGRES_DB: shop", "shop_api"],
  ["DB_PASSWORD=§\nPORT=5432", "swordfish"],
  ["password: §  \r\nport: 1", "swordfish"],
  ["ADMIN_PASSWORD_PROD=§", "swordfish"],
  ["DB_PASSWORD=§", "my.pass(2024)"],
  ["DB_PASSWORD='§'", "correct horse battery"],
  ["API_KEY=§ TOKEN=§", "abcdef"],
  ["SECRET_KEY = '§'", "django-insecure"],
  ['{"command":"echo {\\"client_secret\\": \\"§\\"}"}', "opensesame"],
  ["<password>§</password>", "s3cr3t"],
  ["**Password:** §", "swordfish"],
  ["The password for staging is §.", "hunter22"],
  ['curl -H "Authorization: Bearer §" https://example.com', "opaque-value"],
  ["redis://:§@cache:6379", "s3cr@t"],
  ["psql 'host=db password=§ user=a'", "swordfish"],
  ["ALTER USER app PASSWORD '§';", "swordfish"],
  ["machine a login me password §", "swordfish"],
  ["echo '§' | sudo -S ls", "swordfish"],
  ["deploy --password § --force", "swordfish"],
  ["curl -b '§' example.com", "session=abcdef"],
  ["Server=db;Password=§;Database=shop", "sword#fish"],
  ["DB_PASSWORD=§", "sword.fish"],
  ['password: "§"', "secret2024"],
])("any other value is masked only where it is assigned: %j", (template, value) =>
  expectMasked(template, value, { spreads: false }),
);

test.each([
  'resetPassword: "/reset-password", "next-auth": "5.0.0-beta.25", "registry-auth-token": "^5.0.1"',
  "JIRA_PROJECT_KEY=PLATFORM\nPRIMARY_KEY=customer_id\nAWS_ACCOUNT_ID=123456789012",
  "PRIVATE_KEY=certs/server.pem\nDB_PASSWORD=/run/secrets/db\nSECRET=C:\\keys\\a",
  "The password code is in resetPasswordV2, behind oauth2-proxy, with sha256 and gpt-4o-mini-2024.",
  "The password hash must use argon2id, not PBKDF2WithHmacSHA256",
  "Hash each password with PBKDF2-HMAC-SHA256 or argon2id, and sign the token with ECDSA_P256_SHA256.",
  `The password fix is ${hex(7)}, the token fix ${hex(40)}, and the secret belongs to ${UUID}.`,
  `Invalid API key (request_id: ${random(20)}) in pod api-7d9f8b6c5-x2k4p`,
  `The password page is at https://example.com/d/${random(20)}/edit and in /tmp/build-${random(8)}/out`,
  `js-tokens@4.0.0:\n  resolution: {integrity: sha512-${random(86)}==}`,
  'password: "Must have 8 characters", forgotPassword: "Forgot it?", RESET_PASSWORD = "auth_reset_password"',
  "Password: never write it to the log\nAPI key: use the one in the vault",
  "The password is required. The password is bcrypt-hashed. Pass --token to log in, or --password instead of it.",
  "maxTokens: 4000, MAX_TOKENS=4000, token: string, apiKey?: string",
  "password = req.body.password\nPASSWORD=os.environ['A']\nconnect(host=host, password=given)",
  "apiKey: options.apiKey; const apiKey = stored\nlogin({ password: hashed, secret: config.jwt2 })",
  'PGPASSWORD=$DB_PASS psql; curl -H "Authorization: Bearer $TOKEN"; export API_KEY=sk-ant-...',
  '{ token: "accent", key: "ctrl+shift+f12", passwordFile: "/run/a1" }',
  `All tests pass on build ${random(12)}`,
  "# pass: 120\nPASS: test/a1.test.ts\nauthor: dev1234567890\nbypass=enabled",
  "http://localhost:3000/@scope/name and git@example.com:a/b.git",
  "RESET_PASSWORD=enabled API_KEY=todo MAX_ACCESS_TOKEN=360000",
  'password: "hashedSecret"',
  "usage: login --password=DB_LOGIN",
  `login: admin\nThe login page broke in build ${random(12)}`,
  "<label>Password<br>Choose</label> <password>not set</password>",
  "Keep the password safe\nand the password is weak",
  `Build ${random(12)} is out.\nThe password has not changed.`,
  `password_min_length = 12\nbuild = ${random(12)}`,
  "The key handler is in XMLHttpRequestV2Factory, and the password form in useOAuth2LoginFlow",
  "mkdir -p out && mysql -p app < sk-learn-notes-2024-draft.sql",
  `A key starts with -----BEGIN ${"PRIVATE"} KEY----- and must never be written to any of the logs`,
])("a path, version, name, id or sentence stays: %j", async (text) => {
  expect((await sessionMasker([]))(text)).toBe(text);
});

test("a value spreads only as a whole token, and not into a path", async () => {
  const mask = await sessionMasker([], ["The password is w3b4pp2go"]);
  expect(mask("(w3b4pp2go) xw3b4pp2go w3b4pp2go_test src/w3b4pp2go/a.ts w3b4pp2go.ts")).toBe(
    "([secret]) xw3b4pp2go w3b4pp2go_test src/w3b4pp2go/a.ts w3b4pp2go.ts",
  );
});

test("an answer is masked if it looks random, or if the question asked for a password", async () => {
  const { session, reply, user, tool } = history();
  reply("Which key type?");
  user("ed25519");
  reply("What is the password for staging?");
  user("hunter22");
  tool("ask_user", { question: "Your API token?" }, `User wrote: ${random(14)}`);
  const mask = await sessionMasker(session.getBranch());
  expect(["ed25519", "hunter22", `Try ${random(14)}`].map(mask)).toEqual(["ed25519", "[secret]", "Try [secret]"]);
});

test.each([
  [{ path: "app/.env.local" }, true],
  [{ file_path: "C:\\Users\\dev\\.npmrc" }, true],
  [{ command: "cd app && grep DB_ .env | cut -d= -f2" }, true],
  [{ command: "cat > .env <<EOF\nA=1\nEOF" }, true],
  [{ command: "docker exec api env | sort" }, true],
  [{ input: "*** Update File: app/.env\n+A=1" }, true],
  [{ command: "grep -E 'A|B' app/.env" }, true],
  [{ command: "grep -rn item.key src" }, false],
  [{ path: ".env.example" }, false],
  [{ command: "source .env && env CI=1 npm test" }, false],
  [{ command: "grep -r process.env src" }, false],
  [{ command: "grep -rn import.meta.env src; cat src/config.key.ts" }, false],
])("%j shows credentials: %s", (args, shows) => {
  expect(showsCredentials({ tool: "any", args })).toBe(shows);
});
