// Times a bare spawn for its parent, which is too large to stand for a small host itself.
import { spawnTrue } from './hosts.mjs';

process.on('message', async () => {
  const start = performance.now();
  await spawnTrue();
  process.send(performance.now() - start);
});
