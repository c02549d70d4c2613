import type { Call } from "../transcript/item.ts";

/** `process.env` and its like are code, and `.env.example` is there to be read. */
const FILE = String.raw`(?:(?!process\.)[\w-]{0,40}\.env(?:rc|\.(?!example|sample|template|dist)[a-z.]{1,30})?|\.(?:npmrc|netrc|pgpass|pypirc|git-credentials|dev\.vars)|(?<=/)credentials|credentials\.json|auth\.json|secrets?\.(?:ya?ml|json|toml)|id_(?:rsa|ed25519|ecdsa)|[\w-]{1,40}\.(?:pem|key))`;
const PATH = new RegExp(String.raw`(?:^|[/\\])${FILE}$`);
const PATH_ARGUMENT = /path|file/i;
const COMMAND_ARGUMENT = /^(?:command|cmd|input|patch)$/;
const STARTS = String.raw`(?:^|[;&|(]|\bsudo|\bexec [^\n;&|]{1,80}) {0,4}`;
const COMMANDS = [
  // Naming the file is not enough: `source .env && npm test` shows nothing of it.
  String.raw`(?:\b(?:cat|bat|head|tail|less|more|diff|tee|Get-Content)\b[^\n;&|]{0,200}[ /]|>{1,2} ?(?:\S{0,200}/)?|^\*\*\* \w+ File: (?:\S{0,200}/)?)["']?${FILE}["']?(?![^\s;&|)])`,
  // These take their file last. A pattern, such as `item.key`, may look like one.
  String.raw`\b(?:grep|rg|sed|awk|cut|jq|yq) (?:[^\n;&|'"]|'[^\n']{0,100}'|"[^\n"]{0,100}"){1,200}(?<=[ /])["']?${FILE}["']?\*? {0,4}(?:$|[;&|)]|2>)`,
  String.raw`${STARTS}(?:printenv\b|(?:env|set|export -p) {0,4}(?:$|[|;&]))`,
  String.raw`${STARTS}echo "?\$(?:\{|env:)?\w{0,40}(?:PASSWORD|SECRET|TOKEN|_KEY)\}?"? {0,4}(?:$|[;&])`,
  String.raw`\b(?:auth token|print-access-token|get-login-password|get-secret-value|with-decryption|secrets versions access)\b`,
  String.raw`\b(?:kubectl\b[^\n;&|]{0,80} get secrets?\b[^\n;&|]{0,80} -o|vault (?:kv get|read) |op read |find-generic-password)`,
];
const COMMAND = new RegExp(COMMANDS.join("|"), "m");

/** Whether a call reads or writes a credential file or prints the environment, so that any line may be a credential. */
export function showsCredentials({ args }: Call): boolean {
  return Object.entries(args).some(([name, value]) => {
    const pattern = COMMAND_ARGUMENT.test(name) ? COMMAND : PATH_ARGUMENT.test(name) && PATH;
    const texts: unknown[] = Array.isArray(value) ? value : [value];
    return pattern && texts.some((text) => typeof text === "string" && pattern.test(text));
  });
}
