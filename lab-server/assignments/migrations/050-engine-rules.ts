import { sql, type Kysely } from 'kysely';
import { parseDocument, type Document } from 'yaml';
import { isObject } from '../../../src/core/json';

interface Stored {
  nodes: unknown[];
  assets: { scenarios: Record<string, string> };
}

/** The fields by which a scenario keeps the rules of 0.1.0. `text` is its exercise's, which may change the scenario. */
function pinsFor(scenario: unknown, text: string) {
  if (!isObject(scenario) || scenario.kind !== 'windows') return {};
  const { engine } = scenario;
  return {
    // Kafka Streams had one stream time for all partitions.
    ...((engine === 'kafka-streams' || /kafka-streams|"engine"|"compare/.test(text)) && {
      repartition: true,
    }),
    // Flink went idle, and ended its input, as the textbook does.
    ...(engine === 'flink' &&
      /idleTimeout|"end":true/.test(JSON.stringify(scenario) + text) && { engine: 'textbook' }),
  };
}

/** A lesson's folder may hold YAML that no scenario could be, and that must not stop the server's start. */
function contentOf(file: Document) {
  try {
    return file.toJS();
  } catch {
    return undefined;
  }
}

function pinned(file: string, text: string) {
  const scenario = parseDocument(file);
  const pins = Object.entries(scenario.errors.length > 0 ? {} : pinsFor(contentOf(scenario), text));
  for (const [field, value] of pins) scenario.set(field, value);
  return pins.length > 0 ? String(scenario) : file;
}

/** Recordings of the real engines changed two models. What was assigned, and its answers, keep the old ones by name. */
export async function up(db: Kysely<unknown>) {
  const all = async <Row>(query: ReturnType<typeof sql<Row>>) => (await query.execute(db)).rows;
  for (const { id } of await all(sql<{ id: string }>`select id from items`)) {
    const [{ source }] = await all(sql<{ source: string }>`select source from items where id = ${id}`);
    const exercise: Stored = JSON.parse(source);
    const [text, { scenarios }] = [JSON.stringify(exercise.nodes), exercise.assets];
    for (const [name, file] of Object.entries(scenarios)) scenarios[name] = pinned(file, text);
    if (JSON.stringify(exercise) === source) continue;
    await all(sql`update items set source = ${JSON.stringify(exercise)} where id = ${id}`);

    const goals = sql<{ rowid: number; answer: string }>`select rowid, answer from attempts
      where itemId = ${id} and answer ->> 'type' = 'goal'`;
    for (const { rowid, answer } of await all(goals)) {
      const { scenario } = JSON.parse(answer);
      const kept = { type: 'goal', scenario: { ...scenario, ...pinsFor(scenario, text) } };
      await all(sql`update attempts set answer = ${JSON.stringify(kept)} where rowid = ${rowid}`);
    }
  }
}
