import { GEMINI } from '../hosts/agents/gemini.mjs';
import { checkAgent } from '../hosts/check-agent.mjs';

await checkAgent(GEMINI);
