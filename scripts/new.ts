// `npm run new -- <example> <dir>`: copies an example out as a standalone Pi package.
import { parseArgs } from "node:util";
import { quote } from "./quote.ts";
import { copyExample } from "./template/copy.ts";
import { planCopy } from "./template/plan.ts";

try {
  const { positionals } = parseArgs({ allowPositionals: true });
  // npm runs scripts in the repository's root, and keeps the user's folder in INIT_CWD.
  const plan = planCopy(positionals, process.env.INIT_CWD ?? process.cwd());
  copyExample(plan);
  const steps = [`cd ${quote(plan.target)}`, "npm install", "npm test", "pi install ."];
  console.log(`Created ${plan.name} from ${plan.example.id}. Its README says what to change first.\n`);
  for (const step of steps) console.log(`  ${step}`);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
