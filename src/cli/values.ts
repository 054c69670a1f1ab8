import { InvalidArgumentError } from 'commander';

/** Reads a flag's number. `Number` alone would read an unset shell variable as 0. */
export function numeric(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

/** Collects the values of a flag that may be repeated. */
export function collected(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
