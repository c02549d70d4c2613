import { loadMasker, type Masker } from "../../secrets/index.ts";
import type { CallStep, History } from "../history.ts";
import { argumentText } from "./arguments.ts";

const SECRET_FILE =
  /^(?:[\w-]{0,40}\.env(?:rc|\.(?!example|sample|template)[\w.]{1,30})?|\.(?:npmrc|netrc|pgpass|pypirc)|credentials(?:\.json)?|auth\.json|secrets?\.(?:ya?ml|json|toml)|id_(?:rsa|ed25519|ecdsa)|[\w-]{1,40}\.(?:pem|key))$/;
const PRINTS_SECRETS =
  /^(?:printenv|env)\b\s*(?:$|\||[A-Z_]+$)|\b(?:auth token|print-access-token|get-login-password)\b/;
const NAMES_SECRET =
  /(?:passw|secret|token|api.?key)\w{0,20}["']?(?: ?[:=]| [\w-]{0,40}\d)|bearer |:\/\/[^\s/]{1,100}@/i;
const STEPS_SEARCHED = 3000;
const MAX_SOURCES = 200;
const MAX_LENGTH = 4000;

/** Whether a call reads or writes something in which any line may be a credential. Its contents stay out of the record. */
export function handlesSecrets({ files, command }: CallStep): boolean {
  return (
    files.some(({ path }) => SECRET_FILE.test(path.slice(path.lastIndexOf("/") + 1))) ||
    PRINTS_SECRETS.test(command ?? "")
  );
}

/**
 * A masker that knows the session's credentials from the places where they are named, which the record may leave out,
 * and so finds them in places where they are not. Reading everything would take too long.
 */
export async function maskerFor({ steps }: History): Promise<Masker> {
  const mask = await loadMasker();
  const sources = steps.flatMap((step, index) => {
    if (step.kind !== "call") return [];
    if (handlesSecrets(step)) return [step.text, step.command ?? argumentText(step.args)];
    if (index < steps.length - STEPS_SEARCHED) return [];
    return [step.command ?? "", step.text.length < 1000 ? step.text : ""].filter((text) => NAMES_SECRET.test(text));
  });
  mask(
    sources
      .slice(-MAX_SOURCES)
      .map((text) => text.slice(0, MAX_LENGTH))
      .join("\n"),
  );
  return mask;
}
