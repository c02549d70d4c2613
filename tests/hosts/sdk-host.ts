// Run by sdk.test.ts inside a sandbox: hosts many sessions in one process and prints what each ended up with.
import { setTimeout } from "node:timers/promises";
import {
  createAgentSession,
  DefaultResourceLoader,
  getAgentDir,
  SessionManager,
} from "@earendil-works/pi-coding-agent";

const { extensions, files } = JSON.parse(process.argv[2]);
const errors = [];
const sessions = [];
for (const file of files) {
  const resourceLoader = new DefaultResourceLoader({
    cwd: process.cwd(),
    agentDir: getAgentDir(),
    additionalExtensionPaths: extensions,
  });
  await resourceLoader.reload();
  const { session } = await createAgentSession({ resourceLoader, sessionManager: SessionManager.open(file) });
  // A host need not bind its extensions, and then there is no session_start.
  if (sessions.length % 4 !== 0) await session.bindExtensions({ onError: (error) => errors.push(error) });
  sessions.push(session);
}

const summaries = await Promise.all(
  sessions.map(async (session, index) => {
    await session.prompt(`/keep note-${index}.`);
    if (index % 2 === 1) await session.prompt("/auto-compact off");
    await session.prompt(`prompt-${index}.`);
    // The narrative is written once the run has settled, and reaches the model with the next prompt.
    const drafted = () =>
      session.sessionManager.getBranch().some(({ customType }) => customType === "compact-kit:draft");
    while (index % 2 === 0 && !drafted()) await setTimeout(20);
    await session.prompt(`again-${index}.`);
    const compactions = session.sessionManager.getBranch().filter(({ type }) => type === "compaction");
    session.dispose();
    return compactions.map(({ summary }) => summary);
  }),
);

const managers = sessions.splice(0).map(({ sessionManager }) => new WeakRef(sessionManager));
let held = managers.length;
// A request that was in flight holds its session until it ends.
for (let tries = 0; held > 1 && tries < 30; tries++) {
  await setTimeout(100);
  globalThis.gc();
  held = managers.filter((manager) => manager.deref()).length;
}
console.log(JSON.stringify({ summaries, errors, held }));
