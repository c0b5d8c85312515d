// A host on the AI SDK.
import './global-require.mjs';
import { generateText } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { createEngine } from 'hookwright';
import { generateWithHooks } from 'hookwright/ai-sdk';

async function main() {
  const engine = await createEngine({ projectDir: '.', trusted: true });
  const generate = generateWithHooks(engine.session({ onNotice() {} }), generateText);
  const { ended } = await generate({ model: new MockLanguageModelV3(), prompt: 'Hello' });
  await engine.close();
  console.log(JSON.stringify({ ended }));
}

main();
