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
  /** Orders the records of one send, which share a timestamp but may not share a partition. */
  placeInSend?: number;
}

export interface StampedRecord extends NewRecord {
  timestampMs: number;
}

export interface PartitionInfo {
  partition: number;
  leader: number;
  /** The next offset. */
  offsetMax: number;
  offsetMin: number;
}

export interface TopicInfo {
  replicationFactor: number;
  partitions: PartitionInfo[];
}

/** A bounded run of one partition. */
export interface Slice {
  records: LogRecord[];
  /** Where to read on. */
  next: number;
  /** The offset that the next record written will get. */
  end: number;
}

export type TopicChange = 'changed' | 'deleted';

/** Kafka, SQLite or IndexedDB. What a caller can act on is thrown as a LogError. */
export interface Log {
  /** The partition count of each topic whose name has this prefix. */
  topics(prefix: string): Promise<Map<string, number>>;
  describe(topic: string): Promise<TopicInfo | undefined>;
  /** False if the topic was there already. */
  createTopic(topic: string, partitions: number): Promise<boolean>;
  /** False if there was no such topic. */
  deleteTopic(topic: string): Promise<boolean>;
  /** Resolves once the records are durable. A partition takes all of its share or none. */
  append(topic: string, records: readonly StampedRecord[]): Promise<void>;
  /** A slice of each partition, from the offset at its index (0 if there is none). Undefined if there is no such topic. */
  read(topic: string, from: readonly number[]): Promise<Slice[] | undefined>;
  /** Reports changes to a topic, by anyone, until the returned function is called. */
  watch(topic: string, listener: (change: TopicChange) => void): () => void;
}
