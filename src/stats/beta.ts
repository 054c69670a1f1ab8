import jStat from 'jstat';

/** The value below which a Beta(a, b) variable falls with this probability. */
export function betaQuantile(probability: number, a: number, b: number): number {
  return jStat.beta.inv(probability, a, b);
}
