import { InputError } from '../../problem';
import { quoted } from '../../schema';
import { listed } from '../../words';
import { amountOf } from './amounts';
import { changeFieldsOf } from './changes';
import { filledOf, wordsOf, type Field } from './fields';
import { NAMES } from './names';
import { NO_FIELD, Question, ROLES, type ImportOptions, type Role } from '../options';
import { timeFieldsOf } from './time-field';
import { isTime } from '../times/times';

export type Roles = { time: Field; undecoded?: string } & Partial<Record<Role | 'offset' | 'label', Field>>;

function fieldCalled(fields: Field[], name: string, role: Role): Field {
  const loosely = (text: string) => wordsOf(text).replaceAll(' ', '');
  const ways = [
    (field: Field) => field.name === name,
    (field: Field) => [field.name, field.path.join('.')].some((text) => loosely(text) === loosely(name)),
    (field: Field) => loosely(field.words) === loosely(name),
  ];
  const found = ways.map((way) => fields.filter(way)).find(({ length }) => length);
  if (found?.length === 1) return found[0];
  if (found) {
    const choices = Object.fromEntries(found.map((field) => [field.name, field.name]));
    throw new Question(`Several fields are called ${quoted(name)}. Which is meant?`, role, choices);
  }
  const names = fields.slice(0, 30).map((field) => quoted(field.name));
  throw new InputError(`${ROLES[role]}: no field is called ${quoted(name)}. There are ${listed(names)}.`);
}

const isNumber = (value: unknown) =>
  [amountOf(value, 'point'), amountOf(value, 'comma')].some(Number.isFinite);

function isNumeric(field: Field) {
  const filled = filledOf(field).slice(0, 50);
  return 2 * filled.filter(isNumber).length > filled.length;
}

/** Text that names a few things again and again. */
function isCategory(field: Field) {
  const filled = filledOf(field);
  const distinct = new Set(filled).size;
  const isText = typeof filled[0] === 'string' && !isNumeric(field) && !isTime(filled[0]);
  return isText && distinct > 1 && 2 * distinct <= filled.length;
}

const isEntity = ({ words, path }: Field) =>
  NAMES.entity.test(words) || NAMES.entity.test(wordsOf(path.slice(-2).join(' ')));

/** Which field plays each role: the one that the user named, or else the likeliest. */
export function rolesOf(fields: Field[], options: ImportOptions): Roles {
  const chosen = (role: Role) => {
    const name = options[role];
    return name === undefined || (name === NO_FIELD && role !== 'time')
      ? undefined
      : fieldCalled(fields, name, role);
  };
  const change = changeFieldsOf(fields);
  const { time, arrival, undecoded } = timeFieldsOf(fields, chosen('time'), change);
  const free = new Set(
    fields.filter((field) => field !== time && field !== arrival && filledOf(field).length),
  );
  const take = (...tests: ((field: Field) => boolean)[]) => {
    const found = tests.map((test) => [...free].find(test)).find(Boolean);
    if (found) free.delete(found);
    return found;
  };
  const pick = (role: Role, ...tests: ((field: Field) => boolean)[]) =>
    options[role] === undefined ? take(...tests) : chosen(role);
  const named = (pattern: RegExp) => (field: Field) => pattern.test(field.words);
  const underKey = ({ path }: Field) => NAMES.key.test(wordsOf(path.at(-2) ?? '')) || /^key$/i.test(path[0]);
  // Redpanda Console describes a key beside its payload.
  const describes = named(/^(encoding|is payload \w+|schema id|size)$/);

  const varies = (field: Field) => new Set(filledOf(field)).size > 1;
  // A key that most records lack would put them all under one.
  const usual = (test: (field: Field) => boolean) => (field: Field) =>
    test(field) && !describes(field) && 2 * filledOf(field).length >= filledOf(time).length;

  const roles: Roles = {
    time,
    undecoded,
    arrival: options.arrival === undefined ? arrival : chosen('arrival'),
  };
  // Sorting events by their own time would hide every delay.
  if (roles.arrival === time) roles.arrival = undefined;
  if (change?.id) free.add(change.id);
  roles.partition = pick('partition', named(NAMES.partition));
  const isDump =
    roles.partition || fields.some(({ path }) => /^(value|payload)$/i.test(path[0]) && path.length > 1);
  roles.offset = take((field) => !!isDump && NAMES.offset.test(field.words) && isNumeric(field));
  roles.key = pick(
    'key',
    usual(named(NAMES.key)),
    usual((field) => underKey(field) && varies(field)),
    (field) => field === change?.id,
    usual((field) => isEntity(field) && varies(field)),
    usual(named(NAMES.entity)),
    usual(isCategory),
    usual(underKey),
  );
  roles.value = pick('value', (field) => NAMES.value.test(field.words) && isNumeric(field));
  roles.label = take(named(NAMES.label));
  return roles;
}
