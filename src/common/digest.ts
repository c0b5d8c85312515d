/** A short text that stands for a longer one, and is fit to be a file's name. Most events never load `node:crypto`. */
export function digestOf(text: string): string {
  return process.getBuiltinModule('node:crypto').hash('sha256', text).slice(0, 32);
}
