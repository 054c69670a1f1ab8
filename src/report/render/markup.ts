import { visible } from '../../input/plain-text.js';

/** Markup that `html` built. Anything else that goes into a page is text, and is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Html = Markup;

/** `false`, null and undefined write nothing, so that a part can be left out with `&&`. */
export type Content = Html | string | number | false | null | undefined | readonly Content[];

function written(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(written).join('');
  if (content === false || content === null || content === undefined) return '';
  return visible(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template whose values stay text, between tags and inside quoted attributes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Markup(parts.map((part, index) => part + written(values[index])).join(''));
}
