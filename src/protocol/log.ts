export type LogKind = 'kafka' | 'embedded' | 'browser';

export interface NewRecord {
  partition: number;
  key: string | null;
  value: string | null;
  headers?: Record<string, string>;
}

export interface LogRecord extends NewRecord {
  offset: number;
  /** When the log took the record: its arrival, never its event time. */
  timestampMs: number;
}
