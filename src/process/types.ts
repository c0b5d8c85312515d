export interface ProcessSpec {
  file: string;
  args: readonly string[];
  cwd: string;
  env: Readonly<Record<string, string>>;
  /** Written to stdin, which then closes unless `keepStdinOpen`. */
  input: Uint8Array;
  keepStdinOpen?: boolean;
  /** Bytes kept of each of stdout and stderr. The rest is drained. */
  outputLimit: number;
}

export type StreamName = 'stdout' | 'stderr';

/** Is given decoded text, never split inside a character. */
export type OutputListener = (stream: StreamName, text: string) => void;

export interface ProcessExit {
  exitCode?: number;
  signal?: string;
  /** Set when the process could not be started, or was lost. */
  error?: { code?: string; message: string };
  truncated: StreamName[];
}

export interface RunningProcess {
  /** Never rejects. */
  exited: Promise<ProcessExit>;
  write(text: string): void;
  closeStdin(): void;
  /** Ends the process and its whole group. */
  end(): void;
}

export type Launcher = (spec: ProcessSpec, onOutput: OutputListener) => RunningProcess;
