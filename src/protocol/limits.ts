const MB = 1024 * 1024;

export const LIMITS = {
  settingsBytes: 4 * MB,
  eventBytes: 64 * MB,
  nesting: 200,
  /** Kept of each of stdout, stderr and an HTTP body. The rest is drained. */
  outputBytes: 16 * MB,
  /** Longer context goes to a file. */
  contextCharacters: 10_000,
  previewCharacters: 2_000,
} as const;

export function megabytes(bytes: number): string {
  return `${Math.round((bytes / MB) * 10) / 10} MB`;
}
