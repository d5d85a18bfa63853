import { renderUnicodeCompact } from 'uqr';
import { setUpInvitation } from '../../../lab-server/auth/instructors';
import type { Context } from '../../../lab-server/context';
import { isOnNetwork, networkUrls } from '../../../lab-server/http/network';
import { invitationPath } from '../../protocol/classes';

/** White on black whatever the terminal's own colours, since not every phone reads a negative. */
const qrCode = (url: string) =>
  renderUnicodeCompact(url, { border: 2 })
    .split('\n')
    .map((line) => (process.stdout.isTTY ? `\x1b[97;40m${line}\x1b[0m` : line));

function networkLines({ options }: Context, port: number) {
  if (!isOnNetwork(options)) return [];
  const [first, ...others] = networkUrls(options, port);
  if (!first) return ['', 'This machine is on no network now, so no other device can reach it.'];
  return [
    '',
    `Students open ${first}/class`,
    ...others.map((url) => `           or ${url}/class`),
    ...qrCode(`${first}/class`),
    options.open
      ? 'Anyone who can reach this address gets a lab.'
      : 'A lab needs a class code. --open gives one to anyone who can reach this address.',
  ];
}

/** What a start prints. */
export async function greeting(context: Context, port: number) {
  const { host, dataDir, publicUrl } = context.options;
  const local = `http://${host === '::1' ? '[::1]' : /^(localhost|127\.)/.test(host) ? host : '127.0.0.1'}:${port}`;
  const token = await setUpInvitation(context);
  const setUp = token && `${publicUrl ?? local}/${invitationPath(token)}`;
  return [
    `Tidemark is at ${local}`,
    `Its data is in ${dataDir}`,
    ...networkLines(context, port),
    ...(setUp ? ['', 'To teach a class, make your account at this link. It works once.', setUp, ''] : []),
  ].join('\n');
}
