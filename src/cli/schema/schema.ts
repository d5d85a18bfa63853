import { union } from 'zod/mini';
import { jsonSchemaOf } from '../../core/json-schema';
import { kindNames, loadReport } from '../../core/kinds';

export async function printSchema() {
  const reports = await Promise.all(kindNames.map(loadReport));
  const schema = jsonSchemaOf(union(reports.map((report) => report.schema)));
  console.log(JSON.stringify({ title: 'Tidemark scenario', ...schema }, null, 2));
}
