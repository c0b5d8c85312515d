export const REDACTED = '[redacted]';

const SECRET_NAME =
  '(?:passw(?:or)?d|passphrase|secret|token|(?:api|access|private|secret|account)[_-]?key|credentials?)';

/** What follows such a name in source code, where it is no secret. */
const CODE_WORD = '(?:await|null|none|undefined|true|false|string|number)\\b';

const TOKENS = [
  /sk-[\w-]{20,}/,
  /[sr]k_(?:live|test)_\w{16,}/,
  /gh[pousr]_\w{20,}/,
  /github_pat_\w{20,}/,
  /glpat-[\w-]{20,}/,
  /xox[a-z]-[\w-]{10,}/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}/,
  /AIza[\w-]{30,}/,
  /(?:npm|hf)_[A-Za-z0-9]{30,}/,
  /eyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]*/,
];

/** The first group of each is what leads up to the secret, and stays. */
const SHAPES = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]{0,40}-----|$)/g,
  // In text that holds JSON, a token can follow an escaped line break.
  new RegExp(`(\\b|\\\\[nrt])(?:${TOKENS.map(({ source }) => source).join('|')})`, 'g'),
  /(:\/\/[^\s:@/]{0,200}:)[^\s@/]{1,200}(?=@)/g,
  /(authorization\\?["']?\s{0,3}[:=]\s{0,3}\\?["']?(?:basic |bearer |token )|\bBearer (?=\S{16}))[\w.~+/=-]+/gi,
  /(\bcurl .{0,500}?(?<= )(?:-u|--user) ["']?[^\s:]{1,200}:)[^\s"'\\$]+/g,
  /(\bCookie: )[\w.-]{1,200}=[^"'\\\r\n]*/gi,
  // Only in capitals, as in an environment: in code such names seldom hold a secret.
  /(_(?:KEY|KEY_BASE|PASS|PWD)=["']?)[^\s"'\\&;,$]{4,}/g,
  new RegExp(`(${SECRET_NAME}\\\\?["']? {0,3}[:=] {0,3}\\\\?(["']))(?:(?!\\\\?\\2).){1,2000}`, 'gi'),
  new RegExp(
    `(${SECRET_NAME}(?: {0,3}= {0,3}|: )|--${SECRET_NAME} )(?!${CODE_WORD})[^\\s"'\\\\&;,$=<>()[\\]{}]{4}[^\\s"'\\\\&;,]*`,
    'gi',
  ),
];

const SECRET_KEY = new RegExp(`(?:${SECRET_NAME}|authorization|cookie)$`, 'i');

export function redact(text: string): string {
  return SHAPES.reduce((safer, shape) => safer.replace(shape, `$1${REDACTED}`), text);
}

/** Whether an object's key says that its text is a secret, whatever that looks like. */
export function namesSecret(key: string): boolean {
  return SECRET_KEY.test(key);
}
