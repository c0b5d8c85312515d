import type { Severity } from '../../protocol/diagnostic.js';
import type { Rule } from '../rule.js';

/** Passes on what the engine's loader reports under this name. */
export function fromLoader(name: string, summary: string, severity?: Severity): Rule {
  return {
    name,
    summary,
    check: ({ loading }) =>
      loading
        .filter(({ rule }) => rule === name)
        .map(({ file, line, column, ...diagnostic }) => ({
          ...diagnostic,
          severity: severity ?? diagnostic.severity,
          at: { file, line, column },
        })),
  };
}

export const LOADING_RULES: readonly Rule[] = [
  fromLoader('invalid-frontmatter', 'Frontmatter that is not valid YAML'),
  fromLoader('invalid-hooks', '"hooks" is not a map of events'),
  fromLoader('missing-hooks-wrapper', 'Events outside "hooks"'),
  fromLoader('hooks-dropped', 'An invalid entry that takes its whole file with it'),
  fromLoader('invalid-hook', 'An invalid entry, which is dropped'),
  fromLoader('invalid-setting', 'A setting about hooks has the wrong type'),
  fromLoader('missing-file', "A plugin's manifest names a hooks file that is not there"),
  fromLoader('missing-plugin', "An installed plugin's folder is gone"),
  fromLoader('unreadable-file', 'A file that cannot be read'),
  fromLoader('file-too-large', 'A file past the limit on size'),
  fromLoader('file-too-deep', 'A file past the limit on nesting'),
  // Whether a plugin is installed says more about the machine than about the files.
  fromLoader('plugin-not-installed', 'An enabled plugin is not installed here', 'info'),
];
