/** `Lovelace, Ada` as `Ada Lovelace`. A suffix such as `, Jr.` stays where it is. */
export const givenNameFirst = (name: string) =>
  name.replace(/^([^,]+?) ?, ?(?!(?:jr|sr|ii|iii|iv)\.?$)([^, ][^,]*)$/i, '$2 $1');

/** The same for names that differ only in case, Latin accents, spacing or punctuation. */
export const nameKey = (name: string) =>
  givenNameFirst(name)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[\p{P}\p{Z}\p{C}\p{Default_Ignorable_Code_Point}]/gu, '');
