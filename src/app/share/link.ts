import * as z from 'zod/mini';
import { isObject } from '../../core/json';
import { InputError } from '../../core/problem';

const FORMAT = 's1.';
/** Chromium opens addresses of up to 2 MB, and other browsers about half that. */
export const MOST_LINK_CHARACTERS = 1_000_000;
const MOST_UNPACKED_BYTES = 20_000_000;

// A link can name no topic: opening one never reads or writes the visitor's log.
const shared = z.object({
  scenario: z.unknown(),
  position: z.optional(z.int().check(z.minimum(0))),
  panels: z.optional(z.array(z.string()).check(z.maxLength(50))),
  select: z.optional(z.string()),
  choices: z.optional(z.record(z.string(), z.string())),
  /** The pane beside the lab. */
  side: z.optional(z.enum(['json', 'review'])),
});
type Shared = z.output<typeof shared>;
export type Side = NonNullable<Shared['side']>;

/** Raised when a default changes what a scenario means. Links from before the first such change name none. */
const RULES = 2;
const stored = z.extend(shared, { rules: z.optional(z.int()) });

/** A link shows what its sender saw, and Kafka Streams then had one stream time for all partitions. */
function upgraded({ rules, ...state }: z.output<typeof stored>): Shared {
  const { scenario, panels } = state;
  if (rules || !isObject(scenario) || scenario.kind !== 'windows' || !(Number(scenario.partitions) > 1))
    return state;
  const showsIt = scenario.engine === 'kafka-streams' || panels?.some((panel) => panel.startsWith('compare'));
  return showsIt ? { ...state, scenario: { repartition: true, ...scenario } } : state;
}

/** The part of a link after `#`, which a browser sends to no server. */
export async function pack(state: Shared): Promise<string> {
  const plain = new Blob([JSON.stringify({ ...state, rules: RULES })]);
  if (plain.size <= MOST_UNPACKED_BYTES) {
    const packed = await new Response(
      plain.stream().pipeThrough(new CompressionStream('gzip')),
    ).arrayBuffer();
    const fragment = FORMAT + z.util.uint8ArrayToBase64url(new Uint8Array(packed));
    if (fragment.length <= MOST_LINK_CHARACTERS) return fragment;
  }
  throw new InputError('This scenario is too large for a link. Save it as a file instead.');
}

type Bytes = Uint8Array<ArrayBuffer>;

async function unzip(packed: Bytes): Promise<string> {
  let bytes = 0;
  const limited = new TransformStream<Bytes, Bytes>({
    transform(chunk, controller) {
      if ((bytes += chunk.length) <= MOST_UNPACKED_BYTES) return controller.enqueue(chunk);
      throw new InputError(
        `This link unpacks to more than ${MOST_UNPACKED_BYTES / 1e6} MB, which no link made here does.`,
      );
    },
  });
  const reader = new Blob([packed])
    .stream()
    .pipeThrough(new DecompressionStream('gzip'))
    .pipeThrough(limited);
  const chunks: Bytes[] = [];
  await reader.pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  return new Blob(chunks).text();
}

export async function unpack(fragment: string): Promise<Shared> {
  if (/^s\d+\./.test(fragment) && !fragment.startsWith(FORMAT)) {
    throw new InputError('This link was made by a newer Tidemark. Update this one to open it.');
  }
  if (fragment.length > MOST_LINK_CHARACTERS)
    throw new InputError('This link is longer than any link made here.');
  try {
    const text = await unzip(z.util.base64urlToUint8Array(fragment.slice(FORMAT.length)));
    return upgraded(stored.parse(JSON.parse(text)));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      'This link is damaged, perhaps cut short on its way. Ask for it again, or for the scenario as a file.',
    );
  }
}
