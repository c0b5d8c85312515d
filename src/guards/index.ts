export { type DestructiveCommandsOptions, destructiveCommands } from './destructive-commands.js';
export { type FormatOnEditOptions, formatOnEdit } from './format-on-edit.js';
export { type ProtectedPathsOptions, protectedPaths } from './protected-paths.js';
export { type SecretFilesOptions, secretFiles } from './secret-files.js';
export { type TestsBeforeStopOptions, testsBeforeStop } from './tests-before-stop.js';
