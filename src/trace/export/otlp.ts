import type { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { importPeer, mayBeAbsent } from '../../handlers/peers/import-peer.js';
import { HookwrightError } from '../../protocol/diagnostic.js';
import { digest } from '../capture/store.js';
import type { Span } from '../types.js';
import { type Destination, type Encoding, tracesUrl } from './destination.js';
import { describeSpan } from './genai.js';

type OtelSpan = Parameters<OTLPTraceExporter['export']>[0][number];

export interface Sender {
  /** Resolves once the receiver has accepted the spans. */
  send(conversationId: string, spans: readonly Span[]): Promise<void>;
  close(): Promise<void>;
}

const EXPORTERS = {
  json: [
    '@opentelemetry/exporter-trace-otlp-http',
    () => import('@opentelemetry/exporter-trace-otlp-http').catch(mayBeAbsent),
  ],
  protobuf: [
    '@opentelemetry/exporter-trace-otlp-proto',
    () => import('@opentelemetry/exporter-trace-otlp-proto').catch(mayBeAbsent),
  ],
} as const;

// The values of @opentelemetry/api's enums, which would otherwise be one more package to install.
const KIND = { internal: 0, client: 2 };
const STATUS = { unset: 0, error: 2 };
const SAMPLED = 1;

type Packages = [Awaited<ReturnType<(typeof EXPORTERS)[Encoding][1]>>, typeof import('@opentelemetry/resources')];

export async function loadPackages(encoding: Encoding = 'json'): Promise<Packages> {
  if (!Object.hasOwn(EXPORTERS, encoding))
    throw new HookwrightError('invalid-encoding', `There is no encoding "${encoding}".`, 'Use "json" or "protobuf".');
  const [name, load] = EXPORTERS[encoding];
  const exporter = await importPeer<Packages[0]>(name, 'OTLPTraceExporter', load);
  const resources = await importPeer('@opentelemetry/resources', 'resourceFromAttributes', () =>
    import('@opentelemetry/resources').catch(mayBeAbsent),
  );
  return [exporter, resources];
}

function hrTime(ms: number): [number, number] {
  return [Math.floor(ms / 1000), Math.floor((ms % 1000) * 1000) * 1000];
}

/** Built by hand, since a tracer would choose ids of its own. */
function toOtelSpan(span: Span, conversationId: string, resource: OtelSpan['resource'], withContent = false): OtelSpan {
  const { name, isClient, attributes, content } = describeSpan(span, conversationId);
  const traceId = digest(conversationId, 32);
  const context = (spanId: string): ReturnType<OtelSpan['spanContext']> => ({ traceId, spanId, traceFlags: SAMPLED });
  const known = Object.entries({ ...attributes, ...(withContent && content) }).filter(
    ([, value]) => value !== undefined,
  );
  return {
    name,
    kind: isClient ? KIND.client : KIND.internal,
    spanContext: () => context(span.id),
    parentSpanContext: span.parentId ? context(span.parentId) : undefined,
    startTime: hrTime(span.start),
    endTime: hrTime(span.end),
    duration: hrTime(span.end - span.start),
    ended: true,
    status: { code: span.status === 'error' ? STATUS.error : STATUS.unset },
    attributes: Object.fromEntries(known),
    links: [],
    events: [],
    resource,
    instrumentationScope: { name: 'hookwright' },
    droppedAttributesCount: 0,
    droppedEventsCount: 0,
    droppedLinksCount: 0,
  };
}

export async function openSender(destination: Destination): Promise<Sender> {
  const { endpoint, encoding, headers, content, service = 'claude-code', timeoutMs } = destination;
  const [{ OTLPTraceExporter }, { resourceFromAttributes }] = await loadPackages(encoding);
  const exporter = new OTLPTraceExporter({ url: tracesUrl(endpoint), headers, timeoutMillis: timeoutMs });
  const resource = resourceFromAttributes({ 'service.name': service });
  return {
    send: (conversationId, spans) =>
      new Promise((resolve, reject) => {
        const batch = spans.map((span) => toOtelSpan(span, conversationId, resource, content));
        exporter.export(batch, ({ code, error }) => (code === 0 ? resolve() : reject(error)));
      }),
    close: () => exporter.shutdown(),
  };
}
