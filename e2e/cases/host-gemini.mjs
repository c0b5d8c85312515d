import { GEMINI } from '../hosts/agents/gemini/index.mjs';
import { checkAgent } from '../hosts/check-agent.mjs';

await checkAgent(GEMINI);
