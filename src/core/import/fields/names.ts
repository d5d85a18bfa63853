// What the names of fields mean. Each pattern is tried on a name as lower-case words.

export const NAMES = {
  time: /time|stamp|date|epoch|unix|zeit|datum|fecha|hora|heure|\b(ts|t|dt|day|at|on|when|clock|instant|created|utc|ms|millis|micros|nanos|seconds|secs?)\b|[a-z]edat$/,
  eventTime:
    /^(event|evt) ?(time|ts|date|at|epoch|unix|ms|millis|dt)(?!.*(rec(ei|ie)v|ingest|arriv))|occur|happen|ereignis/,
  arrival:
    /rec(ei|ie)v|re?cv|receipt time|ingest|arriv|insert|\bload(ed)? ?(at|time|ts|date)|\bloaded|upload|import(ed| )|process(ed|ing)|\bproc ?time|append|enqueue|broker|kafka|server|collector|observed time unix|consumed|index(ed| ?time)|\betl\b|landed|stored|written|publish ?time|empfang|eingang|reçu|recib/,
  /** Times that tell of something other than the event. */
  otherTime: /expir|\bdue\b|deadline|birth|valid|schedul|\bnext\b|\bttl\b/,
  /** The time of the export, if every record has the same. */
  exportTime: /exported|generated/,
  zone: /(time ?zone|\btz|(utc|gmt|tz|zone) offset)$/,
  /** Numbers that are no time, whatever their size. */
  notTime:
    /\b(id|no|nr|number|phone|offset|seq|sequence|code|ean|sku|size|bytes|count|amount|zone|type|duration|latency|elapsed|delay|timeout|response)\b|(?<!pa|val)id$/,
  partition: /^(kafka ?)?(partition|shard) ?(id|no|number)?$/,
  offset: /^(kafka ?)?offset$/,
  key: /^((kafka|message|record|partition|event|routing) ?)?key$/,
  entity:
    /^(user|actor|customer|client|account|device|sensor|session|visitor|player|vehicle|driver|machine|till|store|shop|host|tenant|symbol|source) ?(id|name|key|login)?$/,
  value: /^(amount|value|price|total|sum|revenue|cost|betrag|preis|montant|importe)\b/,
  label: /^(label|item|name|product|event|id|event id)$/,
};

const UNIT_NAMES = [
  ['ms', /\b(ms|msec|millis|milliseconds?)\b/],
  ['us', /\b(us|usec|micros?|microseconds?)\b/],
  ['ns', /\b(ns|nanos?|nanoseconds?)\b/],
  ['s', /\b(s|secs?|seconds?)\b/],
] as const;

export const unitNamedBy = (words: string) => UNIT_NAMES.find(([, pattern]) => pattern.test(words))?.[0];
