/** What to undo once the current test file has run. */
export const leftovers: (() => unknown)[] = [];
