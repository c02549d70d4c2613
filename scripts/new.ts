// `npm run new -- <example> <folder> [--command NAME | --replace]`: copies an example out as a standalone Pi package.
import { parseArgs } from "node:util";
import { quote } from "./quote.ts";
import { copyExample } from "./template/copy.ts";
import { planCopy } from "./template/plan.ts";

try {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { command: { type: "string" }, replace: { type: "boolean" } },
  });
  // npm reads --replace as short for an option of its own.
  if (
    process.env.npm_config_command ||
    process.env.npm_config_replace ||
    process.env.npm_config_replace_registry_host === "true"
  ) {
    const flag = process.env.npm_config_command ? "--command NAME" : "--replace";
    throw new Error(`npm took the flag for itself. Put -- first: npm run new -- <example> <folder> ${flag}`);
  }
  // npm runs scripts in the repository's root, and keeps the user's folder in INIT_CWD.
  const plan = await planCopy(positionals, values, process.env.INIT_CWD ?? process.cwd());
  copyExample(plan);
  const commands = [...plan.renames.commands.values()].map((command) => `/${command}`).join(" and ");
  const steps = [`cd ${quote(plan.target)}`, "npm install", "npm test", "pi install ."];
  console.log(`Created ${plan.name} from ${plan.example.id}, with ${commands}.`);
  if (plan.taken) console.log(`/${plan.taken} is taken by Pi or the kit. --command NAME chooses another name.`);
  if (plan.replaces) console.log(`It takes the place of ${plan.example.id}: turn that off with \`pi config\`.`);
  console.log("Its README says what to change first.\n");
  for (const step of steps) console.log(`  ${step}`);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
