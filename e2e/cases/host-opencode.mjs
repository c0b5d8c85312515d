import { OPENCODE } from '../hosts/agents/opencode/index.mjs';
import { checkAgent } from '../hosts/check-agent.mjs';

await checkAgent(OPENCODE);
