import { buildSession } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { ALL, narrative, start } from "../kit.ts";

const SECRETS = {
  compacted: "0ldS3cret77",
  inLongOutput: "Cmp0seS3cr",
  grepped: "Gr3pS3cret",
  manifest: "K8sS3cret9",
  printed: "S3ViZVMzY3JldA==",
  pgpass: "Pgp4ssS3c",
  oddName: "Odd5ecretValue99",
  defined: "Ed1tS3cret",
  answered: "tr0ub4dor",
};

/** As people type them. */
const TYPED = {
  "Xk9#mQ2$vL7p": "**Password:** §",
  "Tr0ub4dor&3": "| admin | password | § |",
  hTqLmZrWpKvBnXsd: "The password for the VPN:\n§",
  "w8Jd!p2Rz": "pw: §",
  qhzvkempwlrtabnf: "I changed the password to § today",
  "Bv7%nK3xQe": "Das Passwort lautet §",
  Lm4Zt9Wq2Hc: "数据库密码是§，不要提交",
  "aB3/xK9+mQ2z": "Use postgres://app:§@db/shop",
};
const CONFIG = 'resetPassword: "/reset-password"\n"next-auth": "5.0.0-beta.25"\nJIRA_PROJECT_KEY=PLATFORM';
const RULE =
  "Only change src/shop_api/orders, keep /reset-password and 5.0.0-beta.25, and file shop_api bugs in PLATFORM";
const ALL_SECRETS = [...Object.values(SECRETS), ...Object.keys(TYPED)];

function work() {
  const session = buildSession().user("Look around").tool("read", { path: ".env" }, `DB_PASSWORD=${SECRETS.compacted}`);
  session.assistant("Seen.").compaction().user("Go on").assistant("Going on.");
  const fork = session.lastId;
  for (const [secret, layout] of Object.entries(TYPED))
    session.user(layout.replace("§", () => secret)).assistant("Ok.");
  session
    .user(`Typed: ${RULE}`)
    .tool("read", { path: "settings.yml" }, `POSTGRES_PASSWORD: shop_api\n${CONFIG}`)
    .user("Get staging working")
    .tool("read", { path: "compose.yml" }, `${"# a comment\n".repeat(200)}POSTGRES_PASSWORD: ${SECRETS.inLongOutput}`)
    .tool("bash", { command: "grep DB_PASSWORD .env | cut -d= -f2" }, SECRETS.grepped)
    .tool("bash", { command: "kubectl get deploy api -o yaml" }, `- name: DB_PASSWORD\n  value: ${SECRETS.manifest}`)
    .tool("bash", { command: "kubectl get secret db -o jsonpath='{.data.password}'" }, SECRETS.printed)
    .tool("bash", { command: "cat ~/.pgpass" }, `db:5432:app:app:${SECRETS.pgpass}`)
    .tool("read", { path: ".env.local" }, `MAILGUN=${SECRETS.oddName}\nMODEL=gpt-4o-mini-2024`)
    .tool("bash", { command: "printenv AWS_REGION" }, "us-east-1")
    .tool("write", { path: "config.php", content: `define('DB_PASSWORD', '${SECRETS.defined}');` }, "ok")
    .assistant("What is the password for staging?")
    .user(SECRETS.answered)
    .assistant(`I tried ${ALL_SECRETS.join(", ")} with gpt-4o-mini-2024 in us-east-1.`);
  return { session: session.user("Next").filler({ tokens: 25_000 }), fork };
}

test.each([
  ["/compact", (pi) => pi.send({ type: "compact" })],
  ["/handoff", (pi) => pi.prompt("/handoff --yes carry on")],
  ["/tree", (pi, fork) => pi.navigate(fork, { summarize: true })],
])("%s passes on no credential, however it was typed or repeated, and damages no rule", async (name, act) => {
  const { session, fork } = work();
  const { pi, model } = await start({
    session,
    extensions: ALL,
    models: [{ id: "main" }, { provider: "other", id: "cheap" }],
    config: { summarizer: { models: ["other/cheap"] } },
    summaries: narrative(`${ALL_SECRETS.join(" ")}. Narrated: ${RULE}`),
  });
  await pi.prompt(`/keep Pinned: ${RULE}`);
  await act(pi, fork);
  await pi.prompt("Go on");
  for (const { text } of [model.summaries[0], model.turns[0]]) {
    expect(ALL_SECRETS.filter((secret) => text.includes(secret))).toEqual([]);
    expect(text).toContain("[secret] with gpt-4o-mini-2024 in us-east-1");
    expect(text).toContain(`Typed: ${RULE}`);
  }
  expect(model.summaries[0].provider).toBe("other");
  expect(model.summaries[0].text).toContain(`POSTGRES_PASSWORD: [secret]\n${CONFIG}`);
  expect(model.turns[0].text).toContain(`Narrated: ${RULE}`);
  // A note stays on the branch where it was pinned.
  if (name !== "/tree") expect(model.turns[0].text).toContain(`Pinned: ${RULE}`);
});
