/** One word for a POSIX shell, which reads none of it as code. */
export function quoteForShell(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
