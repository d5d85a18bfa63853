import type { Settings } from '../../streaming';
import type { FieldPath, Records, TimeField } from './records';
import { inUnits, literal, present, source, type Part, type Printed } from './source';

const SHARED_CLASSES = `
  com.fasterxml.jackson.databind.JsonNode
  com.fasterxml.jackson.databind.ObjectMapper
  java.io.IOException
  java.math.BigDecimal
  java.nio.charset.StandardCharsets
  java.time.LocalDateTime
  java.time.OffsetDateTime
  java.time.ZoneId
  org.slf4j.Logger
  org.slf4j.LoggerFactory`;

export const long = (count: number) => (Math.abs(count) < 2 ** 31 ? `${count}` : `${count}L`);

export function javaDuration(ms: number): string {
  const { count, unit } = inUnits(ms);
  return `Duration.of${unit}(${long(count)})`;
}

const field = (path: FieldPath) => `json${path.map((name) => `.path(${literal(name)})`).join('')}`;

/** The event's key, where `json` and the record's `key` are at hand. Events with none share the empty key. */
export function keyOf({ key }: Records, recordKey: string): string {
  if (key === 'none') return '""';
  return key === 'record' ? recordKey : `${field(key)}.asText("")`;
}

export const KEY_TEXT = source`
  static String text(byte[] key) {
    return key == null ? "" : new String(key, StandardCharsets.UTF_8);
  }`;

/** For each aggregate: what leaves it unchanged, and so stands in for a missing value, and how two are combined. */
export const FOLDS = {
  sum: { neutral: '0.0', combine: 'Double.sum' },
  min: { neutral: 'Double.POSITIVE_INFINITY', combine: 'Math.min' },
  max: { neutral: 'Double.NEGATIVE_INFINITY', combine: 'Math.max' },
};

export const valueOf = ({ value }: Records, aggregate: keyof typeof FOLDS | 'mean') =>
  `${field(value)}.asDouble(${aggregate === 'mean' ? 'Double.NaN' : FOLDS[aggregate].neutral})`;

function millis(time: TimeField): string {
  const text = `${field(time.path)}.asText()`;
  if (time.type === 'epoch')
    return `new BigDecimal(${text})${time.digits ? `.scaleByPowerOfTen(${time.digits})` : ''}.longValue()`;
  const parsed =
    time.type === 'local'
      ? `LocalDateTime.parse(${text}.replace(' ', 'T'))\n    .atZone(ZoneId.of(${literal(time.zone)}))`
      : `OffsetDateTime.parse(${text}.replace(' ', 'T'))\n    `;
  return `${parsed}.toInstant().toEpochMilli()`;
}

/** From a record's bytes to its event time, alike in every engine. */
function reading({ clockGuard, watermark }: Settings, { time, arrival }: Records) {
  const hasMarkers = watermark.type === 'punctuated';
  const guard = (difference: string, limitMs: number | undefined, side: string) =>
    limitMs !== undefined &&
    `if (${difference} > ${long(limitMs)}) throw new IllegalArgumentException("too far ${side}");`;
  return source`
    static final Logger LOG = LoggerFactory.getLogger(WindowJob.class);
    static final ObjectMapper JSON = new ObjectMapper();

    /** A tombstone gives a missing node, and a value that is not JSON gives a node with no fields. */
    static JsonNode parse(byte[] value) {
      try {
        return value == null ? JSON.missingNode() : JSON.readTree(value);
      } catch (IOException notJson) {
        return JSON.nullNode();
      }
    }

    ${
      hasMarkers &&
      source`
        static boolean isMarkerAlone(JsonNode json) {
          return json.has("watermark") && json.size() == 1;
        }`
    }

    /** The event time in ms, or null for a record that must neither count nor move time on. */
    static Long timeOf(JsonNode json, long arrival) {
      if (json.isMissingNode()${hasMarkers ? ' || isMarkerAlone(json)' : ''}) return null;
      try {
        long time = ${time === 'timestamp' ? 'arrival' : millis(time)};
        ${clockGuard && arrival && `if (!${field(arrival.path)}.asText("").isEmpty())\n  arrival = ${millis(arrival)};`}
        ${guard('time - arrival', clockGuard?.ahead, 'ahead')}
        ${guard('arrival - time', clockGuard?.behind, 'behind')}
        return time;
      } catch (RuntimeException problem) {
        LOG.warn("Set aside the record that arrived at {}, for its event time: {}", arrival, problem.toString());
        return null;
      }
    }`;
}

interface Job {
  /** The engine's classes, by their full names. Those that the code uses are imported. */
  classes: string;
  excerpt: string;
  helpers: Part[];
  notes: Part[];
}

export function javaFile(
  settings: Settings,
  records: Records,
  { classes, excerpt, helpers, notes }: Job,
): Printed {
  const body = source`
    public class WindowJob {
      ${present(excerpt, ...helpers, reading(settings, records)).join('\n\n')}
    }`;
  const words = new Set(body.replace(/"(\\.|[^"\\\n])*"|\/[/*].*/g, '').match(/\w+/g));
  const imports = `${classes}${SHARED_CLASSES}`
    .trim()
    .split(/\s+/)
    .filter((name) => words.has(name.slice(name.lastIndexOf('.') + 1)))
    .sort()
    .map((name) => `import ${name};\n`);
  return { code: `${imports.join('')}\n${body}`, excerpt, notes: present(...notes) };
}
