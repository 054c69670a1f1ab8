/** Spells out control and invisible characters, which could otherwise drive a terminal or hide words. */
export function visible(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu, (character) =>
    character === '\n' ? character : `\\u{${character.codePointAt(0)?.toString(16).toUpperCase()}}`,
  );
}

export function oneLine(text: string, longest = 300): string {
  const line = [...visible(text.replace(/[ \t\r\n]+/g, ' ').trim())];
  return line.length > longest ? `${line.slice(0, longest - 1).join('')}…` : line.join('');
}

/** A whole number with commas. Not toLocaleString, whose first call takes longer than many a command. */
export function grouped(number: number): string {
  return String(Math.round(number)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function count(number: number, noun: string): string {
  return `${grouped(number)} ${noun}${number === 1 ? '' : 's'}`;
}
