import { COPILOT } from '../hosts/agents/copilot/index.mjs';
import { checkAgent } from '../hosts/check-agent.mjs';

await checkAgent(COPILOT);
