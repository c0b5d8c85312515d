// A host as it could be written against 64c56fe. It prints what it saw.
import type * as Hookwright from 'hookwright';
import { createEngine, EVENT_NAMES, HookwrightError, openTranscript } from 'hookwright';
import type * as Sdk from 'hookwright/sdk';
import { context, deny, isInside, on, register, rewrite, simpleCommands } from 'hookwright/sdk';
import type * as Testing from 'hookwright/testing';
import { fireEvent } from 'hookwright/testing';
import type * as Tracing from 'hookwright/trace';
import { attachTracer, readTrace } from 'hookwright/trace';

// biome-ignore format: only the names matter
export type Names = [
  Hookwright.SourceOptions, Hookwright.Snapshot, Hookwright.WatchListeners, Hookwright.HookScope, Hookwright.OnOptions,
  Hookwright.SessionHandler<'Stop'>, Hookwright.Engine, Hookwright.FireOptions, Hookwright.Observer, Hookwright.SessionOptions,
  Hookwright.CloseOptions, Hookwright.HookEvent, Hookwright.TurnOptions, Hookwright.Next, Hookwright.TurnEnd, Hookwright.Approval,
  Hookwright.ApprovalRequest, Hookwright.Ruling, Hookwright.ToolCall, Hookwright.Transcript, Hookwright.ToolMapping,
  Hookwright.ToolRequest, Hookwright.ModelReply, Hookwright.AskUser, Hookwright.Question, Hookwright.HandlerOptions, Hookwright.Model,
  Hookwright.AgentTool, Hookwright.McpClient, Hookwright.EventName, Hookwright.CallbackContext, Hookwright.HookFunction,
  Hookwright.HookSource, Hookwright.FireInput, Hookwright.HookInput, Hookwright.Message, Hookwright.Permission, Hookwright.HookOutput,
  Hookwright.BackgroundResult, Hookwright.ToolInput, Hookwright.ToolInputs, Hookwright.ToolOutputs, Hookwright.PlannedHook,
  Sdk.EventInput<'Stop'>, Sdk.Handler<'Stop'>, Sdk.HandlerContext, Sdk.HandlerOptions, Sdk.ReplyTo<'Stop'>, Sdk.SimpleCommand,
  Testing.Mismatch, Testing.Expectation, Testing.ScriptedAnswer, Testing.Step, Testing.LoadedScenario, Testing.Scenario,
  Testing.ScenarioResult, Testing.StepResult, Testing.TestOptions, Tracing.ModelCall, Tracing.TraceRecord, Tracing.StoreOptions,
  Tracing.Tracer, Tracing.ExportOptions, Tracing.ExportResult, Tracing.TraceSources, Tracing.ConversationFiles,
];

const KINDS: Record<Hookwright.HookRun['type'], string> = {
  command: 'process',
  http: 'remote',
  mcp_tool: 'remote',
  prompt: 'model',
  agent: 'model',
  callback: 'code',
  function: 'code',
};

const options: Hookwright.EngineOptions = { projectDir: '.', trusted: true, protocol: 'current', helper: 'off' };
const engine = await createEngine(options);
const tracer = attachTracer(engine, { dir: 'traces' });
const notices: Hookwright.Notice[] = [];
const session: Hookwright.Session = engine.session({
  id: 'one',
  tools: { shell: { name: 'Bash', fields: { line: 'command' } } },
  onNotice: (notice) => notices.push(notice),
  transcript: await openTranscript('transcript.jsonl'),
});

const ownFinding: Hookwright.Diagnostic = { rule: 'my-own-id', severity: 'info', message: 'Seen.' };
const callback: Hookwright.HookCallback<'PreToolUse', 'Bash'> = ({ tool_input }, { report }) => {
  report(ownFinding);
  return { systemMessage: tool_input.command };
};
session.on('PreToolUse', { matcher: 'Bash', name: 'echo', timeout: Number.POSITIVE_INFINITY }, callback);
session.addHook('Stop', { type: 'function', callback: (messages) => messages.length > 0, errorMessage: 'Say more.' });
const definitions: Sdk.Definition[] = [
  on('PreToolUse', { name: 'quiet', matcher: 'Bash' }, ({ tool_input }) => [
    rewrite({ command: `${tool_input.command} -q` }),
    context('Quiet.'),
  ]),
  on('PreToolUse', { name: 'no push', matcher: 'Bash' }, ({ tool_input }, { cwd, projectDir }) => {
    const pushes = simpleCommands(tool_input.command).some(({ args }) => args.includes('push'));
    if (pushes && isInside(cwd, projectDir)) return deny('No pushing.');
  }),
];
register(session, definitions);

const hooks: readonly Hookwright.Hook[] = session.hooks;
const handlers: Hookwright.Handler[] = hooks.map(({ handler }) => handler);
const plan: Hookwright.Plan = session.plan('Stop', {});
const skipped: Hookwright.SkippedHook[] = plan.skipped.filter(({ rule }) => rule !== 'my-own-id');
await session.submitPrompt('Go.');
const run = (line: string): Promise<Hookwright.ToolResult<{ line: string }>> =>
  session.runTool({ name: 'shell', input: { line }, execute: (input) => input.line });
const [passed, denied] = [await run('git status'), await run('git push')];
const steps: Hookwright.Step<'Stop'>[] = [];
for await (const step of session.stream('Stop', {}, { messages: [] })) steps.push(step);
await session.end();
tracer.detach();
const fired: Hookwright.Outcome = await fireEvent({ bash: 'ls' });

console.log(
  JSON.stringify({
    events: EVENT_NAMES.includes('PreToolUse'),
    hooks: hooks.map(({ event }) => event),
    once: handlers.filter((handler) => handler.once || handler.if).length + skipped.length,
    passed: [passed.status, passed.output],
    denied: [denied.status, denied.outcomes[0]?.hooks.map(({ hook, type }) => `${hook} ${KINDS[type]}`)],
    notices: notices.map((notice) => (notice.kind === 'diagnostic' ? notice.diagnostic.rule : notice.text)),
    steps: steps.map(({ type }) => type),
    toolCalls: (await readTrace('one', { dir: 'traces' })).totals.toolCalls,
    blocked: fired.blocked,
    error: new HookwrightError('my-own-id', 'Wrong.', 'Mend it.', { file: 'a', line: 1 }).message,
  }),
);
