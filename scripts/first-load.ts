import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';
import { normalizePath, type Plugin, type Rolldown } from 'vite';

const inSource = (...paths: string[]) => paths.map((path) => normalizePath(resolve('src', path)));

const SHELL = inSource('app/main.ts');
const LESSON = inSource('app/lesson/LessonPage.svelte');
/** By kind, what opening its lab imports. */
const LABS = readdirSync('src/labs')
  .filter((kind) => existsSync(`src/core/${kind}/kind.ts`))
  .map((kind) => ({
    kind,
    roots: inSource('labs/shell/Lab.svelte', `labs/${kind}/definition.ts`, `core/${kind}/kind.ts`),
  }));

/** Code that this many labs share goes into the one file that they all load. */
const COMMON = 4;

function chunkOfLabs(id: string, graph: Rolldown.ChunkingContext) {
  const importers = new Set([id]);
  for (const each of importers)
    graph.getModuleInfo(each)?.importers.forEach((importer) => importers.add(importer));
  const paths = new Set([...importers].map(normalizePath));
  const kinds = LABS.filter(({ roots }) => roots.some((root) => paths.has(root))).map(({ kind }) => kind);
  return kinds.length >= COMMON ? 'labs' : kinds.join('-') || null;
}

/**
 * What a lesson needs, in a few files: many small ones compress badly and each costs a request. The shell and the
 * lesson page each take all that they import. The labs' code is split by which labs use it.
 */
export const firstLoadChunks = [
  { name: 'shell', test: (id: string) => SHELL.includes(normalizePath(id)) },
  { name: 'lesson', test: (id: string) => LESSON.includes(normalizePath(id)) },
  { name: chunkOfLabs, includeDependenciesRecursively: false },
];

/** The scripts that hold these modules, and all the scripts and style sheets that those import. */
function filesFor(bundle: Rolldown.OutputBundle, roots: string[]) {
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  const scripts = new Set<string>();
  const styles = new Set<string>();
  function add({ fileName, imports, viteMetadata }: Rolldown.OutputChunk) {
    if (scripts.has(fileName)) return;
    scripts.add(fileName);
    chunks.filter((other) => imports.includes(other.fileName)).forEach(add);
    viteMetadata?.importedCss.forEach((file) => styles.add(file));
  }
  for (const root of roots)
    chunks
      .filter(({ moduleIds, facadeModuleId }) =>
        [...moduleIds, facadeModuleId ?? ''].some((id) => normalizePath(id) === root),
      )
      .forEach(add);
  return { scripts: [...scripts], styles: [...styles] };
}

/**
 * Writes, for each kind of lab, the tags with which a lesson's page gets all that it needs in one more round trip,
 * and compresses those scripts as far as they will go.
 */
export function firstLoad(): Plugin {
  return {
    name: 'first-load',
    applyToEnvironment: ({ name }) => name === 'client',
    async writeBundle({ dir = '' }, bundle) {
      const read = (file: string) => readFileSync(join(dir, file), 'utf8');
      const text = filesFor(bundle, [...SHELL, ...LESSON]);
      const loads = Object.entries({
        none: text,
        ...Object.fromEntries(
          LABS.map(({ kind, roots }) => [kind, filesFor(bundle, [...SHELL, ...LESSON, ...roots])]),
        ),
      });
      const tagsOf = ({ scripts, styles }: typeof text) =>
        [
          // The text's scripts can run while the lab's are still on their way.
          ...scripts.map(
            (file) =>
              `<link rel="modulepreload" crossorigin href="${file}" fetchpriority="${text.scripts.includes(file) ? 'high' : 'low'}">`,
          ),
          `<style>${styles.map(read).join('').replaceAll('url(./', 'url(./assets/')}</style>`,
          // A disabled sheet is not fetched, and an import() that finds its link does not add another.
          ...styles.map((file) => `<link rel="stylesheet" disabled href="${file}">`),
        ].join('');
      const tags = Object.fromEntries(loads.map(([kind, files]) => [kind, tagsOf(files)]));
      writeFileSync(join(dir, '.first-load.json'), JSON.stringify(tags));

      const files = new Set(loads.flatMap(([, { scripts, styles }]) => [...scripts, ...styles]));
      await Promise.all(
        [...files].map(async (file) =>
          writeFileSync(join(dir, `${file}.br`), await promisify(brotliCompress)(read(file))),
        ),
      );
    },
  };
}
