import { expect, it } from 'vitest';
import { csvOf } from './csv';

it('keeps a formula as text and a negative number as a number', () => {
  const rows = [
    ['=1+1', -5],
    ['-2+3\n', '-1.5'],
    ['a,"b"', 0],
  ];
  expect(csvOf(['label', 'n'], rows)).toBe('label,n\r\n"\'=1+1",-5\r\n"\'-2+3\n",-1.5\r\n"a,""b""",0\r\n');
});
