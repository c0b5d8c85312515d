// Importing this ends a case that was started outside its network namespace.
import { requireIsolation } from '../../test/conformance/lib/isolation.mjs';

requireIsolation('Start this through `npm run e2e`, which gives it a network namespace with loopback alone.');
