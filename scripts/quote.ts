/** One argument of a command that is printed for the user to paste into a shell. */
export function quote(argument: string): string {
  return /^[\w@:./-]+$/.test(argument) ? argument : `'${argument.replaceAll("'", `'\\''`)}'`;
}
