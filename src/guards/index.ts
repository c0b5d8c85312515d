export { type DestructiveCommandsOptions, destructiveCommands } from './destructive-commands.js';
export { type ProtectedPathsOptions, protectedPaths } from './protected-paths.js';
export { type SecretFilesOptions, secretFiles } from './secret-files.js';
