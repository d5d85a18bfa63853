import { describe, expect, it } from 'vitest';
import { FRESH_STATE, openBash } from './bash';

function session() {
  const asked = [];
  const run = openBash(async (request) => {
    asked.push(request);
    return { status: 200, statusText: 'OK', headers: {}, body: new TextEncoder().encode('{"name":"café"}') };
  });
  let state = FRESH_STATE;
  async function type(command, signal?) {
    const done = await run(command, state, signal);
    state = done.state;
    return done.result;
  }
  return { asked, type };
}

describe('the shell', () => {
  it('keeps variables, arrays, functions, aliases, files, the directory and the status', async () => {
    const { type } = session();
    await type(`x=$'é "a"\\nb $y'; list=(1 "2 3"); greet() { echo "hi $1"; }; alias shout='echo HEY'`);
    await type('mkdir -p "/tmp/a b"; cd "/tmp/a b"; echo kept > file; set -o pipefail');
    await type('false | true');
    expect(await type('echo $? "$x" "${list[1]}"; greet you; shout; pwd; cat file')).toEqual({
      output: '1 é "a"\nb $y 2 3\nhi you\nHEY\n/tmp/a b\nkept\n',
      errors: '',
      exitCode: 0,
    });
  });

  it('runs nothing of a command that is not finished', async () => {
    const { type, asked } = session();
    expect((await type('curl kafka-ui:8080; for i in 1 2; do')).unfinished).toBe(true);
    expect((await type('echo "a')).unfinished).toBe(true);
    expect((await type('echo )')).errors).toContain('syntax error');
    expect(asked).toEqual([]);
  });

  it('stops an endless loop, and keeps its variables through that and through exit', async () => {
    const { type } = session();
    await type('x=1');
    expect((await type('while true; do :; done')).errors).toContain('a loop that never ends');
    await type('exit 3');
    expect((await type('echo $? $x')).output).toBe('3 1\n');
  });

  it.each(['echo 1; sleep 100; echo 2', 'for n in 1 2; do echo $n; sleep 100; done; echo 3'])(
    'keeps what `%s` had printed when it is interrupted',
    async (command) => {
      const { type } = session();
      const { output, exitCode } = await type(command, AbortSignal.timeout(50));
      expect({ output, exitCode }).toEqual({ output: '1\n', exitCode: 130 });
      expect((await type('sleep 0; echo on')).output).toBe('on\n');
    },
  );

  it('pads counts as GNU tools do', async () => {
    const { output } = await session().type('printf "7\\n7\\né\\n" | uniq -c; echo a b | wc; echo a | wc -l');
    expect(output).toBe('      2 7\n      1 é\n      1       2       4\n1\n');
  });

  it('sends curl to the lab, and pipes the reply into jq', async () => {
    const { type, asked } = session();
    const { output } = await type(`curl -sN --json '{"a":1}' 'http://kafka-ui:8080/api/x?y=1' | jq -r .name`);
    expect(output).toBe('café\n');
    expect(asked).toMatchObject([{ method: 'POST', path: '/api/x?y=1', body: '{"a":1}' }]);
  });

  it('knows no other host, and no path above the lab', async () => {
    const { type, asked } = session();
    expect(await type('curl http://elsewhere.invalid/')).toMatchObject({
      errors: expect.stringContaining('(6) Could not resolve host: elsewhere.invalid'),
      exitCode: 6,
    });
    await type('curl http://kafka-ui:8080/../%2e%2e/x; curl http://kafka-ui:8080//elsewhere.invalid/');
    expect(asked.map(({ path }) => path)).toEqual(['/x', '/elsewhere.invalid/']);
  });
});
