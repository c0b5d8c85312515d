import { unescape as percentDecode } from 'node:querystring';
import { type Command, Option } from 'commander';
import { HookwrightError } from '../../protocol/diagnostic.js';
import { type Destination, type Encoding, parseHeaders } from '../../trace/export/destination.js';

export interface DestinationFlags {
  endpoint?: string;
  encoding?: Encoding;
  content?: boolean;
  service?: string;
}

export function addDestinationFlags(command: Command, endpointHelp: string): Command {
  return command
    .option('--endpoint <url>', endpointHelp)
    .addOption(new Option('--encoding <name>', 'how spans are sent (default: json)').choices(['json', 'protobuf']))
    .option('--content', 'also send prompts, answers, and the input and output of tools')
    .option('--service <name>', 'the service.name of the spans (default: claude-code)');
}

/** The same flags again, for the hook to pass on to `trace export`. */
export function toArguments({ endpoint, encoding, content, service }: DestinationFlags): string[] {
  const valued = Object.entries({ endpoint, encoding, service }).filter(([, value]) => value !== undefined);
  return [...valued.map(([name, value]) => `--${name}=${value}`), ...(content ? ['--content'] : [])];
}

export function destinationOf(flags: DestinationFlags, headerFlags: readonly string[] = []): Destination {
  const { env } = process;
  const endpoint =
    flags.endpoint ||
    env.HOOKWRIGHT_OTLP_ENDPOINT ||
    env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ||
    env.OTEL_EXPORTER_OTLP_ENDPOINT;
  if (!endpoint)
    throw new HookwrightError(
      'no-endpoint',
      'There is no receiver to export to.',
      'Give --endpoint URL, or set HOOKWRIGHT_OTLP_ENDPOINT.',
    );
  const fromEnv = (env.HOOKWRIGHT_OTLP_HEADERS ?? '').split(',').filter(Boolean);
  const headers = parseHeaders([...fromEnv.map((pair) => percentDecode(pair)), ...headerFlags]);
  return { endpoint, headers, encoding: flags.encoding, content: flags.content, service: flags.service };
}
