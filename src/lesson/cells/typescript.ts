import variant from '@jitl/quickjs-wasmfile-release-sync';
import {
  Scope,
  newQuickJSWASMModuleFromVariant,
  newVariant,
  shouldInterruptAfterDeadline,
  type QuickJSWASMModule,
} from 'quickjs-emscripten-core';
import { transform } from 'sucrase';
import harness from './harness.js?raw';
import {
  MEMORY_LIMIT_BYTES,
  TIME_LIMIT_MS,
  TOO_BIG,
  TOO_SLOW,
  failed,
  failureOf,
  harnessInput,
  type Failure,
  type Job,
  type Outcome,
} from './job';

const FILE = 'cell.ts';
const PAGE_BYTES = 65_536;
const START_PAGES = 256;
/** More overflows the stack of a Chromium worker before QuickJS notices. */
const STACK_BYTES = 64 * 1024;

let engine: Promise<QuickJSWASMModule> | undefined;

/** QuickJS's own memory limit misses typed arrays; the size of its whole memory misses nothing. */
const loadEngine = () =>
  newQuickJSWASMModuleFromVariant(
    newVariant(variant, {
      wasmMemory: new WebAssembly.Memory({ initial: START_PAGES, maximum: MEMORY_LIMIT_BYTES / PAGE_BYTES }),
    }),
  );

function failureFrom(thrown: unknown): Failure {
  // QuickJS throws null when it has no memory left to make an error with.
  if (thrown === null) return { message: TOO_BIG };
  if (typeof thrown !== 'object' || !('message' in thrown)) {
    return { message: typeof thrown === 'string' ? thrown : `Thrown: ${JSON.stringify(thrown)}` };
  }
  const { name = 'Error', message, stack = '' } = thrown as Partial<Error>;
  const line = Number(stack.split(`${FILE}:`)[1]?.split(/\D/)[0]) || undefined;
  if (name === 'InternalError' && message === 'interrupted') return { message: TOO_SLOW, line };
  if (name === 'InternalError' && message === 'out of memory') return { message: TOO_BIG, line };
  return { message: `${name}: ${message}`, line };
}

function execute(quickJs: QuickJSWASMModule, script: string, job: Job): Outcome {
  return Scope.withScope((scope) => {
    const runtime = scope.manage(quickJs.newRuntime({ maxStackSizeBytes: STACK_BYTES }));
    const context = scope.manage(runtime.newContext());
    const text = (value: string) => scope.manage(context.newString(value));
    const open = scope.manage(context.evalCode(harness).unwrap());
    const driver = scope.manage(
      context.callFunction(open, context.undefined, text(harnessInput(job))).unwrap(),
    );

    runtime.setInterruptHandler(shouldInterruptAfterDeadline(Date.now() + TIME_LIMIT_MS));
    let step = scope.manage(context.evalCode(script, FILE, { type: 'global' }));
    if (!step.error) {
      step = scope.manage(context.evalCode(`typeof ${job.name} === 'undefined' ? null : ${job.name}`));
    }
    if (!step.error) step = scope.manage(context.callMethod(driver, 'callAll', [step.value]));
    runtime.removeInterruptHandler();

    const failure = step.error ? failureFrom(context.dump(step.error)) : null;
    if (failure?.message === TOO_BIG) return failed(TOO_BIG, failure.line);
    const report = scope.manage(
      context.callMethod(driver, 'report', [text(JSON.stringify(failure))]).unwrap(),
    );
    return JSON.parse(context.getString(report)) as Outcome;
  });
}

/**
 * Runs a job in a fresh QuickJS, which has no network, storage or page to reach.
 * A few built-ins outrun the time limit, so a learner's code also needs a worker that can be ended.
 */
export async function runTypeScript(job: Job): Promise<Outcome> {
  let script: string;
  try {
    script = transform(job.code, { transforms: ['typescript', 'imports'], disableESTransforms: true }).code;
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number } };
    return failed(`SyntaxError: ${message.replace(/ \(\d+:\d+\)$/, '')}`, loc?.line);
  }
  const quickJs = await (engine ??= loadEngine());
  let outcome: Outcome;
  try {
    outcome = execute(quickJs, script, job);
  } catch (error) {
    engine = undefined;
    return failed(error instanceof RangeError ? 'The code or its data is nested too deeply.' : TOO_BIG);
  }
  // WebAssembly memory never shrinks, so only a new engine gives it back.
  if (failureOf(outcome)?.message === TOO_BIG) engine = undefined;
  return outcome;
}
