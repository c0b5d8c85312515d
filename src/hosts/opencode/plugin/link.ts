import type { Answer } from '../../../bridge/host.js';
import { askBridge, type BridgeRequest } from '../../../bridge/launch/ask-bridge.js';
import { describeError } from '../../../protocol/diagnostic.js';
import type { JsonObject } from '../../../protocol/json.js';
import { escapeControls } from '../../../protocol/text.js';
import { OPENCODE_EDGE, type OpenCodeEvent } from '../edge.js';
import type { Client } from './api.js';
import { Session } from './session.js';

export type Place = Pick<BridgeRequest, 'projectDir' | 'scope'>;

const TOAST_MS = 15_000;

/** Joins OpenCode, at work in one folder, to the bridge. */
export class Link {
  readonly sessions = new Map<string, Session>();
  /** Whether this is `opencode run`, which has no screen, and begins to shut down as soon as its session is idle. */
  readonly isRun = process.argv.includes('run') && !process.argv.some((flag) => /^(?:-i|--interactive)$/.test(flag));
  isDisposed = false;

  constructor(
    public client: Client,
    readonly directory: string,
    readonly place: Place,
  ) {}

  session(id: string): Session {
    const session = this.sessions.get(id) ?? new Session(id);
    this.sessions.set(id, session);
    return session;
  }

  /** No event announces a session that is resumed, so OpenCode is asked whose it is. */
  async identify(id: string): Promise<Session> {
    const session = this.session(id);
    if (session.stage !== 'unknown') return session;
    const { data } = await this.client.session.get({ path: { id } });
    if (data?.parentID) session.parent = await this.identify(data.parentID);
    if (session.stage === 'unknown') session.stage = 'resumed';
    return session;
  }

  /** Runs the event's hooks, and carries out the effects that are the same on every event. */
  async ask(event: OpenCodeEvent, session: Session, fields: JsonObject = {}): Promise<Answer> {
    const { root, prompt } = session;
    const native = {
      event,
      sessionID: root.id,
      child: session.parent && { id: session.id, agent: prompt?.agent },
      directory: this.directory,
      agent: root.prompt?.agent,
      model: prompt?.model.modelID,
      ...fields,
    };
    const answer: Answer = JSON.parse(await askBridge(OPENCODE_EDGE, { event, native, ...this.place }));
    if (answer.message) this.tell(answer.message);
    if (answer.halt !== undefined && !root.isHalted) this.tell(answer.halt);
    root.isHalted ||= answer.halt !== undefined;
    root.env = answer.env ?? root.env;
    return answer;
  }

  tell(message: string): void {
    const text = message.split('\n').map(escapeControls).join('\n');
    if (this.isRun) return void process.stderr.write(`${text}\n`);
    const body = { title: 'Hooks', message: text, variant: 'warning', duration: TOAST_MS };
    // When OpenCode has closed, there is nobody left to tell.
    this.client.tui.showToast({ body }).catch(() => {});
  }

  /** For work that OpenCode does not wait for, and whose failure it would not show. */
  reporting(work: Promise<unknown>): Promise<unknown> {
    return work.catch((error: unknown) => this.tell(`Hookwright's plugin failed. ${describeError(error)}`));
  }

  async abort({ id }: Session): Promise<void> {
    await this.client.session.abort({ path: { id } });
  }
}
