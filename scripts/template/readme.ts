import type { CopyPlan } from "./plan.ts";

/** The example's README under the new name, followed by what is different in a copy. */
export function standaloneReadme(original: string, { example, name, replaces }: CopyPlan): string {
  const names = replaces
    ? "keep their\nnames, so it takes the original's place. Turn the original off with `pi config`: only the first to load runs."
    : "have names of\ntheir own, so it can be installed beside the original.";
  return `${original.replace(/^# .*/, `# ${name}`).trimEnd()}

## Develop

\`\`\`sh
npm install          # also brings Pi and a Node for the tests
npm run typecheck
npm test             # the screen tests need tmux
pi install .         # after an edit, /reload in Pi
\`\`\`

This package began as pi-compact-kit's ${example.id} example. Its commands, tools and entry types ${names}

## Share

| Form | You run | Your users run |
| --- | --- | --- |
| Git | Commit everything, \`vendor/\` included, and push | \`pi install git:<host>/<owner>/<repo>\` |
| Tarball | \`npm pack\`, after \`npm install\` | \`pi install npm:${name}@file:/path/to/${name}-0.1.0.tgz\` |

\`vendor/core\` is the library that the extension imports, and \`vendor/testkit\` runs Pi for the tests. Both are copies
from pi-compact-kit ${example.manifest.version}, with this package's command and tool names put in. After an update from the same URL or file name, Pi shows users the
new \`## <version>\` sections of \`CHANGELOG.md\`.
`;
}
