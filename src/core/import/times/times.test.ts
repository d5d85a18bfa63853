import fc from 'fast-check';
import { expect, it } from 'vitest';
import { TimeReader } from './times';

const AT = Date.UTC(2026, 2, 14, 10, 0, 5);

it.each([
  '2026-03-14T15:30:05+05:30',
  '2026-03-14 11:00:05+01',
  '2026-03-14t10:00:05z',
  '2026-03-14 05:00:05.0000000 -05:00',
  '2026-03-14 10:00:05 UTC',
  '2026-03-14 10:00:05 +0000 UTC',
  '2026-03-14 11:00:05 CET',
  '2026-03-14 11:00:05 Europe/Berlin',
  '2026-03-14T11:00:05+01:00[Europe/Paris]',
  '2026-03-14-10.00.05.000000',
  '2026/3/14 10:00:05',
  '2026-03-14 10:00:05,000',
  '20260314T100005Z',
  '20260314100005',
  20260314100005,
  '14.03.26 10:00:05',
  '3/14/2026, 10:00:05\u202fAM',
  '14-MAR-26 10.00.05.000000 AM',
  'Sat, 14 Mar 2026 10:00:05 GMT',
  '[14/Mar/2026:12:00:05 +0200]',
  'Mar 14, 2026 @ 10:00:05.000',
  'Mar 14 2026 10:00:05:000AM',
  'March 14, 2026 at 12:00:05 PM UTC+2',
  'Sat Mar 14 2026 11:00:05 GMT+0100 (Central European Standard Time)',
  'Sat Mar 14 10:00:05 UTC 2026',
  '14. März 2026 10:00:05',
  '2026年3月14日 10:00:05',
  '/Date(1773482405000)/',
  '1.773482405E9',
  '1,773,482,405',
  ' 1773482405.0 ',
])('reads %j', (written) => expect(new TimeReader().read(written)).toBe(AT));

it.each([
  '2026-02-30T10:00:00Z',
  '2026-03-14',
  '20260314',
  'Mar 14 10:00:05',
  '10:00:05',
  '2026-03-14 25:00:00',
  '2026-03-14 10:00:05 IST',
  '2026-03-14 10:00:05 +',
  0,
  -1,
  '',
  null,
  true,
])('finds no event time in %j', (written) => expect(new TimeReader().read(written)).toBeNaN());

it('cuts every unit to the same millisecond', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1e12, max: 2e12 }), fc.nat(999_999), (ms, nanos) => {
      const fine = String(nanos).padStart(6, '0');
      const seconds = `${String(ms).slice(0, -3)}.${String(ms).slice(-3)}`;
      const spellings = [
        ms,
        ms / 1000,
        seconds + fine,
        +`${ms}${fine.slice(0, 3)}`,
        `${ms}${fine}`,
        new Date(ms).toISOString().replace('Z', `${fine}Z`),
      ];
      expect(spellings.map((written) => new TimeReader().read(written))).toEqual(spellings.map(() => ms));
    }),
  );
});

it('follows a zone through the hour that comes twice', () => {
  const reader = new TimeReader({ zone: 'Europe/Berlin' });
  const read = ['01:55', '02:20', '02:55', '02:05', '03:00'].map((clock) =>
    reader.read(`2026-10-25 ${clock}:00`),
  );
  expect(read.map((ms) => new Date(ms).toISOString().slice(11, 16))).toEqual([
    '23:55',
    '00:20',
    '00:55',
    '01:05',
    '02:00',
  ]);
});
