import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { afterEach, describe, expect, it } from 'vitest';
import { firstInstructor, newClass, Person } from '../../e2e/support/classroom';
import { startInProcess } from '../../e2e/support/in-process';
import { labApi } from '../../e2e/support/lab-api';
import { codeText } from '../../src/protocol/classes';

let server, grace, streams;
async function start(options?) {
  server = await startInProcess(options);
  grace = await firstInstructor(server);
  streams = await newClass(grace);
}
afterEach(() => server.stop());
const stranger = () => new Person(server.url);

describe('joining a class', () => {
  it('keeps the lab used as a guest, but never one that is a student’s', async () => {
    await start();
    const { url } = await stranger().post('api/labs');
    expect((await streams.join('Ada', url)).lab).toBe(url);
    expect((await streams.join('Bo', url)).lab).not.toBe(url);
  });

  it('gives nobody a name that is taken, however it is typed', async () => {
    await start();
    await streams.join('Zoë Lovelace');
    for (const name of ['zoe  LOVELACE ', 'Lovelace, Zoë', 'Zoë\u200b Love-lace']) {
      await expect(streams.join(name)).rejects.toThrow('409 That name is in this class');
    }
    const race = await Promise.allSettled([streams.join('Bo'), streams.join('Bo')]);
    expect(race.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  });

  it('counts a repeated join once', async () => {
    await start();
    const join = { code: streams.code, name: 'Ada', ticket: 'the same in both tries' };
    const first = await stranger().post('api/join', join);
    expect(await stranger().post('api/join', join)).toEqual(first);
    await expect(stranger().post('api/join', { ...join, ticket: 'from another browser' })).rejects.toThrow(
      '409',
    );
  });

  it('lets a student back by a personal code, until it is reset', async () => {
    await start();
    const ada = await streams.join('Ada');
    await grace.put(streams.path, { ...streams, joining: false });
    await expect(streams.join('Bo')).rejects.toThrow('no new names');
    const typed = ` ${codeText(ada.code).toLowerCase()} `;
    expect(await stranger().post('api/join/again', { code: typed })).toMatchObject({
      id: ada.id,
      lab: ada.lab,
    });

    await labApi(ada.lab).create('sales');
    const { code } = await grace.post(`${streams.path}/students/${ada.id}/code`);
    await expect(stranger().post('api/join/again', { code: typed })).rejects.toThrow('404');
    expect((await ada.get('api/session')).student).toBeUndefined();
    expect((await fetch(labApi(ada.lab).topics)).status).toBe(404);
    const { lab } = await stranger().post('api/join/again', { code });
    expect((await fetch(`${labApi(lab).topics}/sales`)).status).toBe(200);
  });

  it('slows guessing, and still admits the class at that address', async () => {
    await start();
    const guess = () => stranger().post('api/join', { code: 'AAAA-AAAA', name: 'Eve' }).catch(String);
    let refusal;
    for (let tries = 0; tries < 100 && !refusal?.includes('429'); tries++) refusal = await guess();
    expect(refusal).toMatch(/429.*slowed/);
    const guessing = Promise.all(Array.from({ length: 50 }, guess));
    const joined = await Promise.all(
      Array.from({ length: 50 }, (_, index) => streams.join(`Student ${index}`)),
    );
    expect(new Set(joined.map(({ lab }) => lab)).size).toBe(50);
    await guessing;
  });

  it('stops at the cap on labs, with the name left free', async () => {
    await start({ maxLabs: 1 });
    await streams.join('Ada');
    await expect(streams.join('Bo')).rejects.toThrow('--max-labs');
    await expect(stranger().post('api/labs')).rejects.toThrow('403');
    expect(await grace.get(`${streams.path}/students`)).toHaveLength(1);
  });
});

it('brings along progress and topics from a second device, where the student was a guest', async () => {
  await start();
  const ada = await streams.join('Ada');
  const report = (who, revision, ...done) => {
    const lesson = { step: '', done, finished: false, visitedMs: revision, texts: {}, cells: {} };
    return who.put('api/student/progress', {
      revision,
      progress: { version: 1, lessons: { 'two-clocks': lesson }, review: {} },
    });
  };
  await report(ada, 0, 'first');

  const phone = stranger();
  const { url } = await phone.post('api/labs');
  await labApi(url).create('sales');
  await labApi(url).produce('sales', '58 milk');
  for (const lab of [url, ada.lab]) await labApi(lab).create('votes');
  await labApi(url).produce('votes', '3 yes');
  await phone.post('api/join/again', { code: ada.code, lab: url });
  await expect.poll(() => labApi(ada.lab).messages('sales'), { timeout: 30_000 }).toHaveLength(1);
  await expect
    .poll(() => labApi(ada.lab).messages('votes-guest'), { timeout: 30_000 })
    .toMatchObject([{ value: '3 yes' }]);
  const { revision, merged } = await report(phone, 0, 'second');
  expect(merged.lessons['two-clocks'].done.sort()).toEqual(['first', 'second']);

  await report(phone, revision);
  expect((await ada.get('api/student/export')).progress.lessons['two-clocks'].done).toEqual([]);
});

it('imports a roster again without doubling anyone or changing a code', async () => {
  await start();
  const ada = await streams.join('ada lovelace');
  const path = `${streams.path}/students`;
  const changes = async (rows, query = '') =>
    (await grace.post(path + query, `Name,ID\n${rows}`)).students.map(({ change }) => change);
  const rows = 'Ada Lovelace,1\nWei Li,2\nWei Li,3';
  expect(await changes(rows, '?preview')).toEqual(['linked', 'added', 'added']);
  expect(await grace.get(path)).toHaveLength(1);
  await changes(rows);
  expect(await changes('Ada King,1\nWei Li,3')).toEqual(['updated', 'same']);
  expect(await grace.get(path)).toMatchObject([{ name: 'Ada King', code: ada.code }, { joinedMs: null }, {}]);
  await expect(streams.join('Wei Li')).rejects.toThrow('personal code');
});

describe('a roster’s row', () => {
  const rosterOf = (rows, query = '') => grace.post(`${streams.path}/students${query}`, `Name,ID\n${rows}`);
  const listed = async () =>
    (await grace.get(`${streams.path}/students`)).map(({ name, schoolId }) => `${name} ${schoolId}`);

  it('says whom it renames, and that they have marks', async () => {
    await start();
    const ada = await streams.join('Ada Lovelace');
    await rosterOf('Ada Lovelace,1\nBo Diddley,2');
    await grace.post(`${streams.path}/assignments`, {
      title: 'Week 1',
      exercises: [{ id: 'two-clocks/offset' }],
    });
    const [{ exercises }] = await ada.get('api/student/assignments');
    await grace.put(`${streams.path}/students/${ada.id}/exercises/${exercises[0].id}`, { points: 1 });
    expect((await rosterOf('Cy Young,1\nDi Prince,2', '?preview')).students).toMatchObject([
      { name: 'Cy Young', change: 'updated', was: { name: 'Ada Lovelace', hasWork: true } },
      { name: 'Di Prince', change: 'updated', was: { name: 'Bo Diddley', hasWork: false } },
    ]);
  });

  it.each([
    ['Siri Odegard', 'Siri Ødegård', 'linked'],
    ['Lukasz Weiss', 'Łukasz Weiß', 'linked'],
    ['Siri Oedegaard', 'Siri Ødegård', 'alike'],
    ['Jan Mueller', 'Jan Müller', 'alike'],
    ['Li Wei', 'Wei Li', 'alike'],
    ['Ann Smith', 'Ann Marie Smith', 'alike'],
    ['Ann Smith', 'Ann Smyth', 'added'],
  ])('finds %s, who has joined, for %s: %s', async (typed, name, change) => {
    await start();
    await streams.join(typed);
    expect((await rosterOf(`${name},1`, '?preview')).students).toMatchObject([{ change }]);
  });

  it('takes a student whose name is only alike when told to, and leaves one who is said to be another', async () => {
    await start();
    const [wei, , siri] = [
      await streams.join('Li Wei'),
      await streams.join('Ann Smith'),
      await streams.join('Siri Odegard'),
    ];
    await rosterOf('Wei Li,1\nAnn Marie Smith,2\nSiri Ødegård,3', `?same=${wei.id}&apart=${siri.id}`);
    expect(await listed()).toEqual([
      'Ann Marie Smith 2',
      'Ann Smith ',
      'Siri Odegard ',
      'Siri Ødegård 3',
      'Wei Li 1',
    ]);
    expect((await wei.get('api/session')).student.name).toBe('Wei Li');
  });

  it('does nothing that its preview did not show', async () => {
    await start();
    const { seen } = await rosterOf('Ada Lovelace,1', '?preview');
    await streams.join('Ada Lovelace');
    await expect(rosterOf('Ada Lovelace,1', `?seen=${seen}`)).rejects.toThrow('409 The class has changed');
    expect(await listed()).toEqual(['Ada Lovelace ']);
  });

  it('keeps its name from a student who types it in plain letters, and namesakes always differ by an id', async () => {
    await start();
    await rosterOf('Siri Ødegård,1');
    await expect(streams.join('Siri Odegard')).rejects.toThrow('personal code');
    await streams.join('Ada');
    const rename = `${streams.path}/students/${(await streams.join('Bo')).id}`;
    await expect(grace.put(rename, { name: 'Ada' })).rejects.toThrow('tell them apart');
    await grace.put(rename, { name: 'Ada', schoolId: '2' });
  });
});

it('changes only those of a class’s settings that are sent', async () => {
  await start();
  await grace.put(streams.path, { joining: false });
  await grace.put(streams.path, { name: 'Streams 102' });
  expect(await grace.get(streams.path)).toMatchObject({
    name: 'Streams 102',
    timeZone: 'Europe/Oslo',
    joining: false,
  });
});

it('deletes a student or a class with its topics, and leaves no name on disk', async () => {
  await start();
  const [ada, bo] = [await streams.join('Ada Lovelace'), await streams.join('Bo Diddley')];
  for (const { lab } of [ada, bo]) await labApi(lab).create('sales');
  const topics = async () => (await server.context.log.log.topics('')).size;
  const onDisk = () =>
    ['', '-wal'].map((end) => readFileSync(`${server.dataDir}/tidemark.sqlite${end}`)).join();

  await grace.delete(`${streams.path}/students/${ada.id}`);
  expect([await topics(), onDisk().includes('Lovelace'), onDisk().includes('Diddley')]).toEqual([
    1,
    false,
    true,
  ]);
  await grace.delete(streams.path);
  expect([await topics(), onDisk().includes('Diddley')]).toEqual([0, false]);
  expect((await bo.get('api/session')).student).toBeUndefined();
});

it('refuses a roster with a stray cell in its far corner, and names the cell', async () => {
  await start();
  const parts = unzipSync(readFileSync('e2e/samples/roster.xlsx'));
  const sheet = 'xl/worksheets/sheet1.xml';
  const stray = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
  const file = zipSync({
    ...parts,
    [sheet]: strToU8(strFromU8(parts[sheet]).replace('</sheetData>', stray)),
  });
  const students = `${streams.path}/students`;
  await expect(grace.post(students, file)).rejects.toThrow('400 A sheet reaches to "XFD1048576"');
  expect(await grace.get(students)).toEqual([]);
});
