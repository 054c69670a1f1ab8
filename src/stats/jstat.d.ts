// jstat ships no types. This declares the one function that we use.
declare module 'jstat' {
  const jStat: { beta: { inv(probability: number, a: number, b: number): number } };
  export default jStat;
}
