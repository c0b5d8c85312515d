import type { Dispatcher } from 'undici';
import { LIMITS } from '../../protocol/limits.js';

export interface PostResult {
  status: number;
  body: string;
  truncated: boolean;
}

export interface PostRequest {
  url: URL;
  headers: Record<string, string>;
  body: Buffer;
  onStop(listener: () => void): void;
}

/** Follows no redirect. It uses the dispatcher's callbacks, since a stream and a signal for each request cost more. */
export function post(dispatcher: Dispatcher, { url, headers, body, onStop }: PostRequest): Promise<PostResult> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let status = 0;
    let size = 0;
    dispatcher.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method: 'POST', headers, body },
      {
        onRequestStart: (controller) => onStop(() => controller.abort(new Error('the hook was stopped'))),
        onResponseStart(_, statusCode) {
          status = statusCode;
        },
        onResponseData(_, chunk) {
          if (size < LIMITS.outputBytes) chunks.push(chunk);
          size += chunk.length;
        },
        onResponseEnd() {
          const kept = Buffer.concat(chunks, Math.min(size, LIMITS.outputBytes));
          resolve({ status, body: kept.toString(), truncated: size > kept.length });
        },
        onResponseError: (_, error) => reject(error),
      },
    );
  });
}
