import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { sandbox } from '../support/sandbox.js';
import { append, call, ID, record, relocated } from './support.js';

const executablePath = process.env.PATH.split(':')
  .map((folder) => path.join(folder, 'chromium'))
  .find((file) => fs.existsSync(file));
const FLAGS = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
const MARKUP = '</script><img src=x onerror="window.ran=1"><script>window.ran=1</script><!-- $& \u2028';

const soon = (read) => expect.poll(read, { timeout: 20_000 });

async function serve(box) {
  const { child } = box.cli(['trace', 'view', '--json']);
  onTestFinished(() => child.kill());
  return { child, url: JSON.parse(await once(child.stdout, 'data')).url };
}

test('the server answers only its own host name, with its token, and only reads', async () => {
  const { url } = await serve(sandbox());
  const status = async (target, options = {}) => {
    const [response] = await once(http.request(target, options).end(), 'response');
    return response.resume().statusCode;
  };
  const { hostname, origin, port, search } = new URL(url);
  expect(hostname).toBe('127.0.0.1');
  expect(await status(url)).toBe(200);
  for (const page of ['/', '/conversations', '/trace?token=wrong']) expect(await status(origin + page)).toBe(403);
  expect(await status(url, { headers: { host: `other.example:${port}` } })).toBe(403);
  expect(await status(url, { method: 'POST' })).toBe(405);
  expect(await status(`${origin}/trace${search}&name=../other`)).toBe(204);
});

describe.skipIf(!executablePath && process.env.HOOKWRIGHT_TEST_BROWSER !== 'required')('in Chromium', () => {
  let browser: Browser;
  beforeAll(async () => {
    if (!executablePath) throw new Error('There is no chromium on the PATH.');
    browser = await chromium.launch({ executablePath, args: FLAGS });
  });
  afterAll(() => browser?.close());

  async function open(url) {
    const page = await browser.newPage({ viewport: { width: 1400, height: 1200 } });
    const [errors, requests] = [[], []];
    page.on('pageerror', (error) => errors.push(error)).on('request', (request) => requests.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(url);
    const rows = page.getByRole('treeitem');
    return {
      page,
      rows,
      requests,
      row: (hasText) => rows.filter({ hasText }).first(),
      details: () => page.getByRole('complementary').innerText(),
      press: async (...keys) => {
        for (const key of keys) await page.keyboard.press(key);
      },
    };
  }

  async function openSaved(name, records) {
    const box = sandbox();
    append(box, name, records);
    await box.cli(['trace', 'view', '--out', 'page.html']);
    return open(pathToFileURL(box.path('project/page.html')).href);
  }

  test.each(['served', 'saved'])('markup stays text in a %s page', async (how) => {
    const box = sandbox();
    const records = [
      record(0, 'UserPromptSubmit', { prompt: MARKUP }),
      record(1, 'PostToolUse', { ...call('t', `Tool${MARKUP}`, { [MARKUP]: MARKUP }), tool_response: `out${MARKUP}` }),
    ];
    append(box, 'one', records);
    const { page, row, details, requests } =
      how === 'saved' ? await openSaved('one', records) : await open((await serve(box)).url);
    await row('Tool').click();
    await soon(details).toContain(`out${MARKUP}`);
    expect(await page.evaluate(() => [window.ran, document.images.length])).toEqual([undefined, 0]);
    if (how === 'saved') expect(requests).toHaveLength(1);
  });

  test('the keyboard moves, folds, zooms and searches', async () => {
    const { page, rows, row, details, press } = await openSaved(ID, relocated);
    const barWidth = () =>
      row('Turn 1')
        .locator('.bar')
        .evaluate(({ style }) => Number.parseFloat(style.width));
    await soon(() => rows.count()).toBe(36);
    await press('ArrowDown', 'ArrowLeft');
    await soon(() => rows.count()).toBe(21);
    await press('ArrowRight', 'Enter');
    await soon(barWidth).toBeGreaterThan(85);
    await press('0');
    await soon(barWidth).toBeLessThan(30);

    await press('/');
    await page.keyboard.type('git push');
    await soon(() => rows.locator('.name').allInnerTexts()).toEqual(['Conversation', 'Turn 1', 'Bash']);
    expect(await details()).toMatch(/PreToolUse hook: block.*pushing is not allowed/s);
  });

  test('it is light or dark as the system is, until the user switches', async () => {
    const { page } = await openSaved(ID, relocated);
    const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: 'dark' });
    await soon(background).not.toBe(light);
    await page.getByRole('button', { name: 'light and dark' }).click();
    await soon(background).toBe(light);
  });

  test('it shows work as it happens, and says when its server is gone', async () => {
    const box = sandbox();
    const { url, child } = await serve(box);
    const { page, row, rows } = await open(url);
    const notice = () => page.locator('[role=alert]').innerText();
    await soon(notice).toContain('No conversations yet');
    append(box, 'one', [record(0, 'UserPromptSubmit', { prompt: 'Go' }), record(1, 'PreToolUse', call('t'))]);
    await soon(() => row('Bash').innerText()).toContain('unfinished');
    append(box, 'one', [record(251, 'PostToolUse', call('t'))]);
    await soon(() => row('Bash').innerText()).toContain('250 ms');

    append(box, ID, relocated);
    await page.getByRole('button', { name: 'Merge the two files' }).click();
    await soon(() => rows.count()).toBe(36);
    child.kill();
    await soon(notice).toContain('Updates have stopped');
  });

  test('of 10,000 spans it draws only those in sight, and finds any', async () => {
    const calls = Array.from({ length: 10_000 }, (_, n) =>
      record(n + 1, 'PostToolUse', call(`t${n}`, 'Bash', { command: `step-${n}.` })),
    );
    const { page, rows, row, press } = await openSaved('one', [record(0, 'UserPromptSubmit'), ...calls]);
    await row('step-0.').waitFor();
    await press('End');
    await row('step-9999.').waitFor();
    expect(await rows.count()).toBeLessThan(80);
    await page.getByRole('searchbox').fill('step-5000.');
    await soon(() => rows.count()).toBe(3);
  });
});
