import { sql, type Kysely } from 'kysely';
import { parseDocument } from 'yaml';

interface Stored {
  nodes: unknown[];
  assets: { scenarios: Record<string, string> };
}

/** Whether an exercise's text runs another engine than its scenario's, or lets the student choose one. */
const changesEngine = ({ nodes }: Stored) => /kafka-streams|"engine"|"compare/.test(JSON.stringify(nodes));

function pinned(text: string, exercise: Stored) {
  const scenario = parseDocument(text);
  const usesIt = scenario.get('engine') === 'kafka-streams' || changesEngine(exercise);
  if (scenario.errors.length > 0 || scenario.get('kind') !== 'windows' || !usesIt) return text;
  scenario.set('repartition', true);
  return String(scenario);
}

/** Kafka Streams had one stream time for all partitions. What was assigned under that rule keeps it, by name. */
export async function up(db: Kysely<unknown>) {
  const { rows: items } = await sql<{ id: string }>`select id from items`.execute(db);
  for (const { id } of items) {
    const { rows } = await sql<{ source: string }>`select source from items where id = ${id}`.execute(db);
    const exercise: Stored = JSON.parse(rows[0].source);
    const { scenarios } = exercise.assets;
    for (const [file, text] of Object.entries(scenarios)) scenarios[file] = pinned(text, exercise);
    const source = JSON.stringify(exercise);
    if (source === rows[0].source) continue;
    await sql`update items set source = ${source} where id = ${id}`.execute(db);
    await sql`update attempts set answer = json_set(answer, '$.scenario.repartition', json('true'))
      where itemId = ${id} and answer ->> '$.scenario.kind' = 'windows'
      and (${changesEngine(exercise)} or answer ->> '$.scenario.engine' = 'kafka-streams')`.execute(db);
  }
}
