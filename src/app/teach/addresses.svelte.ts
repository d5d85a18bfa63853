import { stored } from '../../client/stored';
import { codeText, type ClassDetails } from '../../protocol/classes';

const remembered = stored<string>('tidemark.address.v1');
let chosen = $state(remembered.get() ?? '');

export const chooseSite = (site: string) => void remembered.set((chosen = site));

/** The site as students reach it, with no trailing slash. */
export const siteOf = ({ addresses }: ClassDetails) =>
  addresses.includes(chosen) ? chosen : (addresses[0] ?? document.baseURI.replace(/\/$/, ''));

export const joinUrl = ({ code }: ClassDetails, site: string) => `${site}/join/${codeText(code)}`;

/** Short enough to read out. */
export const classAddress = (site: string) => `${site.replace(/^http:\/\//, '')}/class`;
