// Runs the unit tests, then the browser tests, and ends with the count of both.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';

const RESULTS = '.cache/results';
const total = { passed: 0, failed: 0, skipped: 0 };

const tool = (script, args, env) =>
  spawnSync(process.execPath, [`node_modules/${script}`, ...args], {
    stdio: 'inherit',
    env: { ...process.env, ...env },
  });

function tally({ status }, file, countsOf) {
  const [passed, failed, skipped] = existsSync(file)
    ? countsOf(JSON.parse(readFileSync(file, 'utf8')))
    : [0, 0, 0];
  total.passed += passed;
  total.skipped += skipped;
  // A runner can fail with no failed test, as when a file does not load.
  total.failed += status === 0 ? failed : Math.max(1, failed);
}

rmSync(RESULTS, { recursive: true, force: true });

const unit = `${RESULTS}/unit.json`;
tally(
  tool('vitest/vitest.mjs', ['run', '--reporter=default', '--reporter=json', `--outputFile.json=${unit}`]),
  unit,
  (report) => [report.numPassedTests, report.numFailedTests, report.numPendingTests],
);

const { launchOptions } = await import('../e2e/support/chromium.js');
if (!launchOptions.executablePath) tool('@playwright/test/cli.js', ['install', 'chromium']);

const browser = `${RESULTS}/browser.json`;
tally(
  tool('@playwright/test/cli.js', ['test', '--reporter=list,json'], { PLAYWRIGHT_JSON_OUTPUT_FILE: browser }),
  browser,
  ({ stats }) => [stats.expected, stats.unexpected + stats.flaky, stats.skipped],
);

if (process.env.CI && total.skipped > 0) {
  console.log(`CI may skip nothing, so ${total.skipped} skipped tests count as failed.`);
  Object.assign(total, { failed: total.failed + total.skipped, skipped: 0 });
}
console.log(
  `\n${total.passed} passed, ${total.failed} failed${total.skipped ? `, ${total.skipped} skipped` : ''}`,
);
process.exitCode = total.failed > 0 ? 1 : 0;
