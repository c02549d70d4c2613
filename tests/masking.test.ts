import { buildSession } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { ALL, narrative, start } from "./kit.ts";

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

function work() {
  const session = buildSession().user("Look around").tool("read", { path: ".env" }, `DB_PASSWORD=${SECRETS.compacted}`);
  session.assistant("Seen.").compaction().user("Go on").assistant("Going on.");
  const fork = session.lastId;
  session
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
    .assistant(`I tried ${Object.values(SECRETS).join(", ")} with gpt-4o-mini-2024 in us-east-1.`);
  return { session: session.user("Next").filler({ tokens: 25_000 }), fork };
}

test.each([
  ["/compact", (pi) => pi.send({ type: "compact" })],
  ["/handoff", (pi) => pi.prompt("/handoff --yes carry on")],
  ["/tree", (pi, fork) => pi.navigate(fork, { summarize: true })],
])("%s passes on no credential that is repeated far from its name, and keeps other settings", async (_name, act) => {
  const { session, fork } = work();
  const { pi, model } = await start({
    session,
    extensions: ALL,
    models: [{ id: "main" }, { provider: "other", id: "cheap" }],
    config: { summarizer: { models: ["other/cheap"] } },
    summaries: narrative(Object.values(SECRETS).join(" ")),
  });
  await act(pi, fork);
  await pi.prompt("Go on");
  for (const { text } of [model.summaries[0], model.turns[0]]) {
    expect(Object.values(SECRETS).filter((secret) => text.includes(secret))).toEqual([]);
    expect(text).toContain("[secret] with gpt-4o-mini-2024 in us-east-1");
  }
});
