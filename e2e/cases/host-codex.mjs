import { CODEX } from '../hosts/agents/codex.mjs';
import { checkAgent } from '../hosts/check-agent.mjs';

await checkAgent(CODEX);
