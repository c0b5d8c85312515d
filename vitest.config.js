import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    // Many tests wait on timeouts of real processes, so a core has room for two workers.
    maxWorkers: 2 * availableParallelism(),
    // Each test has a sandbox of its own, so the files of a worker can share the modules that it has loaded.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
