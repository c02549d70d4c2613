import type { Span } from "./named.ts";

/** Such a file also holds hosts, regions and model names, which the agent needs, so most values need a random look. */
const PLACES = [
  // All that a command printed, or that the user answered, unless it reads like `us-east-1`.
  /^\s*(?![/~.$])(?!\w+=[^=])(?!https?:)(?![a-z\d]{1,10}(?:[.-][a-z\d]{1,10})+\s*$)(?=\S*[A-Za-z])(?=\S*\d)(\S{6,})\s*$/dg,
  // A line of .pgpass.
  /^[^\s:]{1,100}:(?:\d{1,5}|\*):[^\s:]{1,100}:[^\s:]{1,100}:(\S+)$/dgm,
  /[=:] ?["']?(?=[\w+/-]{0,200}\d)(?=[\w+/-]{0,200}[a-z])(?=[\w+/-]{0,200}[A-Z])([A-Za-z\d][\w+/-]{11,}=*)["']?,?$/dgm,
  /[=:] ?["']?((?:\w{1,8}-)?[\da-f]{24,})["']?,?$/dgm,
];

/** What may be a credential in a text that is known to hold some. */
export function findUnnamedValues(text: string): Span[] {
  return PLACES.flatMap((place) =>
    [...text.matchAll(place)].flatMap(({ indices }) => (indices?.[1] ? [indices[1]] : [])),
  );
}
