// Lays one case out on disk and serves its loopback endpoints: HTTP hook targets and a scripted model.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const markersIn = (value) => [...new Set(JSON.stringify(value ?? '').match(/MK_[A-Z0-9]+/g))].sort();

export const caseFiles = (url) => fs.readdirSync(url).map((name) => path.join(fileURLToPath(url), name));

export function readCases(files) {
  return files.flatMap((file) =>
    fs
      .readFileSync(file, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  );
}

export async function inParallel(items, width, work) {
  const queue = [...items];
  await Promise.all(
    Array.from({ length: width }, async () => {
      while (queue.length) await work(queue.shift());
    }),
  );
}

function answerAsModel(request, response, blocks) {
  if (blocks.status) {
    response.writeHead(blocks.status, { 'content-type': 'application/json' });
    return response.end(
      JSON.stringify({ type: 'error', error: { type: 'invalid_request_error', message: 'scripted failure' } }),
    );
  }
  const stop_reason = blocks.some((block) => block.type === 'tool_use') ? 'tool_use' : 'end_turn';
  const message = {
    id: `msg_${Math.random().toString(36).slice(2)}`,
    type: 'message',
    role: 'assistant',
    model: request.model,
    content: [],
    usage: { input_tokens: 120, output_tokens: 1, cache_read_input_tokens: 40 },
  };
  if (!request.stream) {
    response.writeHead(200, { 'content-type': 'application/json' });
    return response.end(JSON.stringify({ ...message, content: blocks, stop_reason }));
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const send = (type, data) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  send('message_start', { message });
  blocks.forEach((block, index) => {
    const isText = block.type === 'text';
    send('content_block_start', {
      index,
      content_block: isText ? { type: 'text', text: '' } : { ...block, input: {} },
    });
    send('content_block_delta', {
      index,
      delta: isText
        ? { type: 'text_delta', text: block.text }
        : { type: 'input_json_delta', partial_json: JSON.stringify(block.input) },
    });
    send('content_block_stop', { index });
  });
  send('message_delta', { delta: { stop_reason }, usage: { output_tokens: 25 } });
  send('message_stop', {});
  response.end();
}

/** The verdict of a prompt or agent hook: through the StructuredOutput tool where it is offered, else as text. */
function verdictBlocks(request, verdict) {
  if (typeof verdict === 'string') return [{ type: 'text', text: verdict }];
  const offered = request.tools?.some((tool) => tool.name === 'StructuredOutput');
  return offered
    ? [{ type: 'tool_use', id: 'toolu_verdict', name: 'StructuredOutput', input: verdict }]
    : [{ type: 'text', text: JSON.stringify(verdict) }];
}

function layOut(root, { files, links = {} }) {
  const place = (name) => {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    return file;
  };
  for (const [name, content] of Object.entries(files)) {
    const isText = typeof content === 'string';
    const isProgram = isText && content.startsWith('#!') && !name.includes('noexec');
    fs.writeFileSync(place(name), isText ? content : JSON.stringify(content, null, 2), {
      mode: isProgram ? 0o755 : 0o644,
    });
  }
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, place(name));
}

/** `agentModel(request)` answers the model requests that are not a hook's own. */
export async function openSandbox(testCase, agentModel) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'hookcase-')));
  const log = path.join(root, 'ran');
  const note = (line) => fs.appendFileSync(log, `${line}\n`);
  let verdicts = 0;

  const server = http.createServer(async (request, response) => {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    const body = Buffer.concat(chunks).toString();
    const route = testCase.http?.[request.url];
    if (route?.unless && body.includes(route.unless)) return response.end();
    if (route) {
      note(
        [
          `http ${request.url}`,
          ...(route.logHeaders ?? []).map((name) => `${name}=${request.headers[name] ?? '(absent)'}`),
        ].join(' '),
      );
      return setTimeout(
        () => response.writeHead(route.status ?? 200, fill(route.headers ?? {})).end(fill(route.body ?? '')),
        route.delayMs ?? 0,
      );
    }
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end();
    const parsed = JSON.parse(body);
    const isVerdict =
      testCase.verdict !== undefined &&
      body.includes('HOOK_QUESTION') &&
      !parsed.tools?.some((tool) => tool.name === 'Agent');
    if (!isVerdict) return answerAsModel(parsed, response, (await agentModel?.(parsed)) ?? { status: 400 });
    // A case is about the first stop, and a managed hook may have kept this hook out of that one.
    if (testCase.input.stop_hook_active === false && /stop_hook_active\W+true/.test(body))
      return answerAsModel(parsed, response, verdictBlocks(parsed, { ok: true }));
    if (verdicts++ === 0) note('model asked');
    answerAsModel(parsed, response, verdictBlocks(parsed, verdicts === 1 ? testCase.verdict : { ok: true }));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const fill = (value) => JSON.parse(JSON.stringify(value).replaceAll('{{ROOT}}', root).replaceAll('{{HTTP}}', origin));

  const project = path.join(root, testCase.project ?? 'project');
  layOut(root, fill(testCase));
  for (const folder of [project, `${root}/home/.claude`, `${root}/managed`]) fs.mkdirSync(folder, { recursive: true });

  return {
    root,
    project,
    fill,
    env: {
      PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`,
      HOME: `${root}/home`,
      TMPDIR: root,
      ANTHROPIC_BASE_URL: origin,
      ANTHROPIC_API_KEY: 'placeholder',
      ...fill(testCase.env ?? {}),
    },
    ran: () =>
      (fs.existsSync(log) ? fs.readFileSync(log, 'utf8') : '')
        .replaceAll(root, '{{ROOT}}')
        .split('\n')
        .filter(Boolean)
        .sort(),
    /** Starts afresh, as if no hook had run and no model had been asked. */
    forget() {
      verdicts = 0;
      fs.rmSync(log, { force: true });
    },
    close() {
      server.closeAllConnections();
      server.close();
      fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

/** Runs the product's command line inside a sandbox and parses the JSON that it prints. */
export function callProduct(cli, args, box, stdin = '') {
  const options = {
    cwd: box.project,
    env: { ...box.env, HOOKWRIGHT_MANAGED_DIR: `${box.root}/managed` },
    timeout: 15_000,
    maxBuffer: 1 << 26,
  };
  return new Promise((resolve, reject) => {
    const child = execFile(process.execPath, [path.resolve(cli), ...args], options, (error, stdout, stderr) => {
      try {
        resolve(JSON.parse(stdout));
      } catch {
        reject(new Error(error?.killed ? 'no answer in 15 s' : `no JSON on stdout; stderr: ${stderr.slice(0, 200)}`));
      }
    });
    child.stdin.on('error', () => {}).end(stdin);
  });
}
