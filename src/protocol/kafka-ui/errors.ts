import { InputError } from '../../core/problem';
import { LogError, type LogFault } from '../log-error';

/** HTTP status, and Kafka UI's own code. */
const CODES = {
  'no-route': [404, 4000],
  'bad-body': [400, 4001],
  'bad-query': [400, 4002],
  'no-partition': [400, 4002],
  limit: [400, 4002],
  'no-cluster': [404, 4007],
  'no-topic': [404, 4008],
  'bad-topic': [400, 4016],
  unavailable: [503, 5000],
  full: [507, 5000],
} satisfies Record<LogFault | (string & {}), [number, number]>;

export class RouteError extends InputError {
  constructor(
    readonly fault: keyof typeof CODES,
    message: string,
  ) {
    super(message);
  }
}

let requests = 0;

export const errorBody = (code: number, message: string) => ({
  code,
  message,
  timestamp: Date.now(),
  requestId: String(++requests),
});

export function errorReply(error: InputError) {
  const fault = error instanceof RouteError || error instanceof LogError ? error.fault : 'bad-body';
  const [status, code] = CODES[fault];
  return { status, body: errorBody(code, error.message) };
}
