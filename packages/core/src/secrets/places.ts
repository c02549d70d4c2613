import { isPlaceholder } from "./looks.ts";
import type { Span } from "./words.ts";

/** A flag that means a password only to these programs. Searching for the flag first is much faster. */
const flag = (name: string, programs: string) => String.raw`${name}(?<=\b(?:${programs})\b[^\n|;]{0,300})`;
const FLAGS = [
  flag("p(?! )", String.raw`mysql\w{0,5}|mariadb`),
  flag("p ", "sshpass|(?:docker|podman|az|oc) login|mongosh"),
  flag("a ", "redis-cli"),
  flag("P ", "sqlcmd"),
  flag("w ", "ldap[a-z]{3,6}"),
  String.raw`${flag("(?:u ?|-user[ =])", "curl")}["']?[^\s:]{0,100}:`,
  String.raw`${flag("(?:b|-cookie) ", "curl")}(?=\S{1,60}=)`,
  "pass(?:in|out)? pass:",
];

/** Where a URL, a header, a command or a file has its own place for a credential, which is the first group. */
const PLACES = [
  /:\/\/[^\s/:@]{0,100}:(?!\d{1,5}[/?#]|\/\/)([^\s"'`]{1,200}?)@(?=[\w.${}[\]-]{1,100}(?:[\s/:?,;)>|"'`\\]|\*\*|[^ -~]|$))/dg,
  /(?::\/\/(?=[\w-]{20,200}@)|\/api\/webhooks\/\d{1,30}\/|\/bot\d{6,12}:)([\w-]{20,})/dg,
  /uthorization\\?["']?[ \t]{0,4}[:=][ \t]{0,4}\\?["'`]?(?:bearer|basic|token|bot|apikey) ([\w.~+/=-]{4,})(?=["'`\\\r\n]|$| -)/dgi,
  /[Cc]ookie: ?([\w.-]{1,60}=[^\n"'`\\]{6,})/dg,
  new RegExp(String.raw` -(?:${FLAGS.join("|")})["']?([^\s"'\x60]+)`, "dg"),
  /echo (?:-n )?["']?([^\s"']{1,400})["']? ?\| ?(?:sudo -S|[^\n|;]{0,200}--(?:password-stdin|with-token))/dg,
  /IDENTIFIED BY '([^'\n]{1,200})'/dg,
  /:5432:[\w*-]{1,63}:[\w*-]{1,63}:(\S+)/dg,
];

export function findPlaced(text: string): Span[] {
  return PLACES.flatMap((place) =>
    [...text.matchAll(place)].flatMap(({ indices, 1: value = "" }) =>
      indices?.[1] && !isPlaceholder(value) ? [indices[1]] : [],
    ),
  );
}
