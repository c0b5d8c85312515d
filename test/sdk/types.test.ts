import path from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { REPO } from '../support/sandbox.js';

test('sound handlers compile, and each misuse is a compile error', () => {
  const { config } = ts.readConfigFile(path.join(REPO, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, REPO);
  const file = path.join(REPO, 'test/sdk/typed-hooks.ts');
  const program = ts.createProgram([file], { ...options, rootDir: REPO, noEmit: true });
  const errors = program
    .getSemanticDiagnostics(program.getSourceFile(file))
    .map(
      (error) =>
        `${error.file.getLineAndCharacterOfPosition(error.start).line + 1}: ${ts.flattenDiagnosticMessageText(error.messageText, '\n')}`,
    );
  expect(errors).toEqual([]);
}, 180_000);
