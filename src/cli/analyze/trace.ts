import { chainHtml } from '../../core/advisor/chain-html';
import { recordedMillis, type Chain } from '../../core/import/traces/chain';
import { traceOf, type Table } from '../../core/kind';
import { loadKind, loadReport } from '../../core/kinds';
import { tableText } from '../table';
import type { AnalyzeOptions } from './options';
import { block, save } from './output';

const chainText = ({ scenario, durationMs, notes }: Chain, tables: Table[]) =>
  [
    block(
      `${scenario.title}: ${recordedMillis(durationMs)} as recorded, run with a budget of ${scenario.budget}`,
      notes,
    ),
    ...tables.map(tableText),
    'Try another deadline with --budget 800ms, or save the chain for the budget lab with --scenario FILE.',
  ].join('\n\n');

export async function showChain(
  chain: Chain,
  budgetMs: number | undefined,
  name: string,
  options: AnalyzeOptions,
) {
  const scenario = budgetMs ? { ...chain.scenario, budget: `${budgetMs}ms` } : chain.scenario;
  const [kind, report] = await Promise.all([loadKind('budget'), loadReport('budget')]);
  const trace = traceOf(kind, scenario);
  const tables = report.tables(trace);
  await save(options.html, () => chainHtml(chain, tables, name));
  await save(
    options.contract,
    () => report.contract!(trace, scenario)[options.contract!.endsWith('.md') ? 'markdown' : 'json'],
  );
  await save(options.scenario, () => scenario);
  const json = () => JSON.stringify({ ...chain, scenario, result: report.result(trace) });
  console.log(options.json ? json() : chainText({ ...chain, scenario }, tables));
}
