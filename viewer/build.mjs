// Bundles the page of `trace view` into dist/. It runs after scripts/build.mjs has emptied that folder.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

await build({
  absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
  entryPoints: ['viewer/main.ts', 'viewer/style.css'].map((file) => ({ in: file, out: 'trace-viewer' })),
  outdir: 'dist',
  bundle: true,
  minify: true,
  target: 'es2023',
  logLevel: 'warning',
});
