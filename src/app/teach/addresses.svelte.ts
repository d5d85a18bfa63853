import { codeText, type ClassDetails } from '../../protocol/classes';

/** The site as students reach it, with no trailing slash. */
export const siteOf = ({ addresses }: ClassDetails) => addresses[0] ?? document.baseURI.replace(/\/$/, '');

export const joinUrl = ({ code }: ClassDetails, site: string) => `${site}/join/${codeText(code)}`;

/** Short enough to read out. */
export const classAddress = (site: string) => `${site.replace(/^http:\/\//, '')}/class`;
