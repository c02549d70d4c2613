import { loadMasker, type Masker } from "../../../secrets/index.ts";
import type { CallStep, History, Step } from "../history.ts";
import { stringsIn } from "./arguments.ts";

const SECRET_FILE =
  /(?:^|\/)(?:[\w-]{0,40}\.env(?:rc|\.(?!example|sample|template)[\w.]{1,30})?|\.(?:npmrc|netrc|pgpass|pypirc|git-credentials|dev\.vars)|credentials(?:\.json)?|auth\.json|secrets?\.(?:ya?ml|json|toml)|id_(?:rsa|ed25519|ecdsa)|[\w-]{1,40}\.(?:pem|key))$/;
/** Its file comes last. A pattern, such as `process.env`, may look like one. */
const SEARCHES_FILE =
  /\b(?:grep|rg|awk|cut|jq|yq)\b[^|;&\n]{0,200} ["']?((?:[^\s|;&]{0,200}\/)?\.[\w.-]{3,40})["']?(?= *(?:$|[|;&\n)]|2>))/;
const PRINTS_SECRETS = [
  /^(?:printenv|env)\b\s*(?:$|\||[A-Z_]+$)/,
  /^echo "?\$(?:\{|env:)?\w{0,40}(?:PASSWORD|SECRET|TOKEN|_KEY)\}?"?$/,
  /\b(?:auth token|print-access-token|get-login-password|get-secret-value|with-decryption|secrets versions access)\b/,
  /\b(?:kubectl\b[^|;&\n]{0,80} get secrets?\b[^|;&\n]{0,80} -o|vault (?:kv get|read) |op read |find-generic-password)/,
];
const NAMES_SECRET = /pass(?:w|phrase|\b)|secret|token\b|[_ -]key\b|apikey|bearer |:\/\/[^\s/]{1,100}@| -[pPuaw]/gi;
const ASKS_FOR_SECRET =
  /\b(?:password|passphrase|token|(?:api|access|secret) key|secret)(?:[?:]| for | to | so |\.?$)/im;
/** Reading everything would take too long. These go to the newest steps. */
const CHARS_SEARCHED = 1_500_000;
const MAX_SOURCES = 400;
const MAX_LENGTH = 4000;

/** Whether a call reads or writes something in which any line may be a credential. Its contents stay out of the record. */
export function handlesSecrets({ files, command = "", args }: CallStep): boolean {
  const searched = command ? SEARCHES_FILE.exec(command)?.[1] : args.path;
  return (
    files.some(({ path }) => SECRET_FILE.test(path)) ||
    (typeof searched === "string" && SECRET_FILE.test(searched)) ||
    PRINTS_SECRETS.some((pattern) => pattern.test(command))
  );
}

/**
 * A masker that knows the session's credentials from the places where they are named, which a record or a request may
 * leave out, and so finds them in places where they are not.
 */
export async function maskerFor({ steps }: History): Promise<Masker> {
  const mask = await loadMasker();
  mask(namingLines(steps).join("\n"));
  const sources = steps.filter((step) => step.kind === "call" && handlesSecrets(step)).slice(-MAX_SOURCES);
  for (const text of sources.flatMap(textsOf)) mask.learnValues(text.slice(0, MAX_LENGTH));
  for (const [index, step] of steps.entries()) {
    if (step.kind !== "user" || step.text.length > 200) continue;
    const before = steps[index - 1];
    const question = step.question ?? (before?.kind === "reply" ? before.text.slice(-300) : "");
    const answer = step.text.replace(/^(?:the )?user \w+: /i, "").trim();
    if (ASKS_FOR_SECRET.test(question) && /^\S*\d\S*$/.test(answer) && !question.includes(answer))
      mask.learnValues(answer);
  }
  return mask;
}

function textsOf(step: Step): string[] {
  return step.kind === "call" ? [step.text, ...stringsIn(step.args)] : [step.text];
}

/** Each line that may name a secret, with the next, where YAML may have the value. Oldest first. */
function namingLines(steps: readonly Step[]): string[] {
  const lines = new Set<string>();
  let searched = 0;
  for (const step of steps.toReversed()) {
    if (searched > CHARS_SEARCHED || lines.size > MAX_SOURCES * 5) break;
    for (const text of textsOf(step)) {
      searched += text.length;
      let end = 0;
      for (const { index } of text.matchAll(NAMES_SECRET)) {
        if (index < end) continue;
        const from = Math.max(0, index - 300);
        const start = from + text.slice(from, index).lastIndexOf("\n") + 1;
        const [rest = "", next = ""] = text.slice(index, index + 600).split("\n", 2);
        end = index + Math.min(rest.length, 300);
        lines.add(`${text.slice(start, index)}${rest}\n${next}`);
      }
    }
  }
  return [...lines].reverse();
}
