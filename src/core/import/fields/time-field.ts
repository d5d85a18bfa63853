import { extent, greatest, max } from 'd3-array';
import { InputError } from '../../problem';
import { quoted } from '../../schema';
import { listed } from '../../words';
import type { ChangeFields } from './changes';
import { filledOf, wordsOf, type Field } from './fields';
import { NAMES, unitNamedBy } from './names';
import { Question, UNITS, type ImportOptions, type Unit } from '../options';
import { HOW_TO_DECODE, undecodedIn } from './payloads';
import { TimeReader, WHY } from '../times/times';
import { DAY_MS, HOUR_MS } from '../times/zones';

const YEARS_2000_TO_2100 = [Date.UTC(2000, 0), Date.UTC(2100, 0)];
const SPREADSHEET_DAYS = [30_000, 70_000];
/** Below this, numbers are taken for a lesson's seconds; as milliseconds they would not fill one window. */
const MOST_PLAIN_SECONDS = 10_000;

/** A field as seen by a reader of times. */
interface Survey {
  field: Field;
  /** How many records of the sample have it. */
  filled: number;
  timesMs: number[];
  readable: boolean;
  /** Its values are numbers too small to be epochs. */
  small: boolean;
  numeric: boolean;
  example: unknown;
  why: string;
}

function surveyOf(field: Field): Survey {
  const filled = filledOf(field);
  const spread = filled.filter((_, row) => row % Math.ceil(filled.length / 50) === 0);
  // A placeholder zone is used here, so that an ambiguous zone is reported later, with its own message.
  const reader = new TimeReader({ zone: 'UTC' });
  const lesson = new TimeReader({ smallUnit: 's' });
  const timesMs = spread.map((value) => reader.read(value));
  const mostly = (all: number[]) => 2 * all.filter(Number.isFinite).length >= Math.max(1, all.length);
  const readable = mostly(timesMs);
  return {
    field,
    filled: filled.length,
    timesMs,
    readable,
    small: !readable && mostly(spread.map((value) => lesson.read(value))),
    numeric: Object.values(reader.units).some(Boolean),
    example: spread.findLast((_, row) => Number.isNaN(timesMs[row])) ?? spread[0],
    why: reader.why,
  };
}

/** With its holder's name where its own says little, as in `event.time` and `received.at`. */
const meaningOf = ({ words, path }: Field) =>
  /^(time|ts|timestamp|at|date|utc|ms|value|iso|epoch)$/.test(words) && path.length > 1
    ? `${wordsOf(path.at(-2)!)} ${words}`
    : words;

/** A time beside a Kafka record's offset is the broker's, where the record has a payload or another time. */
function isBrokers({ field: { path, words } }: Survey, fields: Field[], others: boolean) {
  const holder = path.slice(0, -1).join('.');
  const beside = fields.filter((other) => other.path.slice(0, path.length - 1).join('.') === holder);
  const has = (pattern: RegExp) =>
    beside.filter((other) => pattern.test(wordsOf(other.path[path.length - 1] ?? '')));
  const payload = has(/^(value|payload)$/).some(
    ({ path: own, values }) => own.length > path.length || isNaN(Number(values[0])),
  );
  const isRecord = has(NAMES.partition).length + has(/^(topic|key)$/).length > 0;
  return (
    /^(ts|timestamp|create ?time|time ?stamp ms)$/.test(words) &&
    (has(NAMES.offset).length ? payload || (others && isRecord) : payload && others && isRecord)
  );
}

/** Bare dates, written as the midnights of some zone. Summer time moves those by an hour. */
function areMidnights(timesMs: number[]) {
  const [first, ...others] = timesMs.filter(Number.isFinite);
  const isAlike = (ms: number) => [0, HOUR_MS, DAY_MS - HOUR_MS].includes(Math.abs(ms - first) % DAY_MS);
  return others.length > (first % DAY_MS ? 1 : 0) && first % (HOUR_MS / 4) === 0 && others.every(isAlike);
}

/** How likely a field is to be the event time. At 0 it cannot be. */
function rankOf({ field, readable, small, numeric, timesMs }: Survey): number {
  const words = meaningOf(field);
  const isNamed = NAMES.time.test(words) || NAMES.eventTime.test(words);
  if (!readable && !(small && isNamed)) return 0;
  if ((numeric || small) && NAMES.notTime.test(field.words)) return 0;
  if (small)
    return NAMES.eventTime.test(words)
      ? 5
      : /^(time|ts|t|timestamp|date ?time|seconds)\b/.test(field.words)
        ? 2
        : 1;
  // A time beside a zone may be in UTC all the same. Only its name can tell.
  if (field.isZoned) return /local/.test(words) ? 4.5 : 0;
  if (/date|day/.test(words) && areMidnights(timesMs)) return 1;
  if (NAMES.eventTime.test(words)) return 5;
  if (NAMES.otherTime.test(words) || (NAMES.exportTime.test(words) && new Set(timesMs).size === 1)) return 2;
  if (isNamed || !numeric) return 4;
  const [fromMs, untilMs] = YEARS_2000_TO_2100;
  return 2 * timesMs.filter((ms) => ms > fromMs && ms < untilMs).length > timesMs.length ? 3 : 0;
}

/** A time that few records have belongs to something that they mention, where another time is in most. */
function withoutSparse(surveys: Survey[]): Survey[] {
  const most =
    max(surveys, (survey) =>
      rankOf(survey) >= 3 && !NAMES.arrival.test(meaningOf(survey.field)) ? survey.filled : 0,
    ) ?? 0;
  return surveys.filter(({ filled }) => 2 * filled > most || !most);
}

const namesOf = (surveys: Survey[]) => listed(surveys.map(({ field }) => quoted(field.name)));
const choicesOf = (surveys: Survey[]) =>
  Object.fromEntries(surveys.map(({ field: { name } }) => [name, name]));

function eventTimeAmong(surveys: Survey[], arrivals: Survey[]): Field {
  const rest = surveys.filter((survey) => !arrivals.includes(survey));
  const top = Math.max(0, ...rest.map(rankOf));
  const best = rest.filter((survey) => top && rankOf(survey) === top);
  const unread = rest.filter(({ readable, small, example }) => !readable && !small && example !== undefined);
  const meant = unread.find(({ field, why }) =>
    top
      ? top < 5 &&
        NAMES.eventTime.test(field.words) &&
        !/zone|attr/.test(field.words) &&
        why !== WHY.bareDate &&
        why !== WHY.bareClock
      : NAMES.time.test(field.words) && !NAMES.notTime.test(field.words),
  );
  const fault = meant && `In ${quoted(meant.field.name)}, ${quoted(meant.example)} ${meant.why}.`;
  const ask = (text: string, among: Survey[]) => new Question(text, 'time', choicesOf(among));

  if (best.length && fault) throw ask(`${fault} Is another field the event time?`, best);
  // The same instants in two spellings are one reading.
  if (
    best.some(
      ({ timesMs, small }) => (small && best.length > 1) || String(timesMs) !== String(best[0].timesMs),
    )
  )
    throw ask(`${namesOf(best)} are equally likely to be the event time. Which is it?`, best);
  if (top > 1) return best[0].field;
  if (best.length)
    throw ask(`No field is clearly an event time. Is it ${namesOf(best)}?`, [...best, ...arrivals]);
  if (arrivals.length) {
    const text = `${fault ?? 'No field holds an event time.'} ${namesOf(arrivals)} tells when a record arrived.`;
    throw ask(`${text} Should that stand in for the event time?`, arrivals);
  }
  const among = `The fields are ${namesOf(surveys.slice(0, 12))}${surveys.length > 12 ? ' and more' : ''}.`;
  throw new InputError(
    `No field holds an event time. ${fault ?? among} Each record needs a date with a time of day, or a time since 1970.`,
  );
}

/** The fields that hold the event time and the arrival. Throws a Question where two readings are possible. */
export function timeFieldsOf(fields: Field[], chosen: Field | undefined, change?: ChangeFields) {
  const surveys = withoutSparse(fields.map(surveyOf));
  const timed = surveys.filter(rankOf);
  const isBrokerTime = (survey: Survey) => isBrokers(survey, fields, timed.length > 1);
  const arrivals = surveys.filter((survey) => {
    const words = meaningOf(survey.field);
    if (NAMES.eventTime.test(words) || !(rankOf(survey) || (survey.small && !NAMES.notTime.test(words))))
      return false;
    return NAMES.arrival.test(words) || isBrokerTime(survey) || survey.field === change?.read;
  });
  const isArrival = (field: Field) => arrivals.some((survey) => survey.field === field);
  const ranks = surveys.filter(({ field }) => !isArrival(field)).map(rankOf);
  const undecoded = undecodedIn(fields);
  // A changed row may name its own event time. A binary payload hides its event time, so such records can only be counted.
  const known =
    change && !ranks.includes(5)
      ? change.made
      : undecoded && !ranks.some(Boolean)
        ? arrivals[0]?.field
        : undefined;
  if (undecoded && !chosen && !known && !ranks.some(Boolean))
    throw new InputError(
      `The payloads are ${undecoded}, and the records have no timestamp. ${HOW_TO_DECODE}`,
    );
  const time = chosen ?? known ?? eventTimeAmong(surveys, arrivals);
  const { small } = surveyOf(time);
  const arrival = greatest(
    arrivals.filter((survey) => small || !survey.small),
    (survey) =>
      survey.field === time
        ? -1
        : isBrokerTime(survey)
          ? 2
          : +/receiv|ingest|arriv|enqueue|append/.test(meaningOf(survey.field)),
  );
  return { time, arrival: arrival?.field, undecoded: isArrival(time) ? undecoded : undefined };
}

/** The unit of a field whose numbers are too small for their size to tell it. */
export function smallUnitOf(field: Field, { unit }: ImportOptions): Unit | undefined {
  const { small, example } = surveyOf(field);
  if (!small) return undefined;
  const named = unit ?? unitNamedBy(field.words);
  if (named) return named;
  const texts = field.values.map((value) => String(value).replace(',', '.')).filter((text) => text.trim());
  const [least = 0, most = 0] = extent(texts, Number);
  const isSerial = least > SPREADSHEET_DAYS[0] && most < SPREADSHEET_DAYS[1] && most - least < 400;
  if (isSerial && texts.some((text) => /\.\d{4}/.test(text))) return 'days';
  if (most < MOST_PLAIN_SECONDS) return 's';
  throw new Question(
    `${quoted(field.name)} holds numbers such as ${quoted(example)}. What do they count?`,
    'unit',
    UNITS,
  );
}
