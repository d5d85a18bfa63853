import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { traceOf } from '../kind';
import kind from './kind';
import report from './report';

const cases = readFileSync(`${process.env.RECORDINGS ?? 'e2e/engines/recordings'}/grpc.jsonl`, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

it.each(cases)('does as grpc-go did: $name', (recorded) => {
  const result = report.result(traceOf(kind, recorded.scenario));
  const hops = result.hops.toSorted((a, b) => a.name.localeCompare(b.name));
  expect({ ...result, hops }).toMatchObject(recorded.expect);
});
