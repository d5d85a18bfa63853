import stringify from 'json-stringify-pretty-compact';
import { textIn } from '../../core/decoder';
import type { ScenarioJson } from '../../core/kind';
import { readScenarios, refuseOversized } from '../../core/scenario-file';
import { download } from '../../ui/download';
import { sandboxes } from './sandboxes.svelte';

/** JSON with one event or hop to a line. */
export const jsonText = (json: object, maxLength = 110) => `${stringify(json, { maxLength })}\n`;

export const saveFile = (json: ScenarioJson) => download(`${json.kind}-scenario.json`, jsonText(json));

/** Opens a scenario, an exported contract, or the first of a file of cases. */
export async function openFile(file: File) {
  refuseOversized(file.size);
  const [{ scenario }] = await readScenarios(textIn(new Uint8Array(await file.arrayBuffer())));
  await sandboxes.visit(scenario, file.name);
}
