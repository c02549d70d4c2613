/** How long to leave a summarizer alone after this many failures in a row: 2 minutes, doubling up to 30. */
export function cooldownMs(failures: number): number {
  return Math.min(2 ** failures, 30) * 60_000;
}
