type Fields = Record<string, unknown>;

const END = Symbol('end of object');

/** What a tree of data held at one moment, laid flat so that it is quick to compare. */
export class Snapshot {
  readonly #lists: unknown[][] = [];
  readonly #objects: Fields[] = [];
  readonly #items: unknown[] = [];
  readonly #fields: unknown[] = [];
  #isPlain = true;

  constructor(root: unknown) {
    const nodes = new Set([root]);
    const note = (value: unknown, into: unknown[]): void => {
      into.push(value);
      if (typeof value === 'object' && value !== null) nodes.add(value);
    };
    for (const node of nodes) {
      if (Array.isArray(node)) {
        this.#lists.push(node);
        this.#items.push(node.length);
        for (const item of node) note(item, this.#items);
        continue;
      }
      this.#isPlain &&= Object.getPrototypeOf(node) === Object.prototype;
      this.#objects.push(node as Fields);
      for (const key in node as Fields) {
        this.#fields.push(key);
        note((node as Fields)[key], this.#fields);
      }
      this.#fields.push(END);
    }
  }

  /** Never true of a tree that holds an instance of a class, which could change out of sight. */
  isCurrent(): boolean {
    const [items, fields] = [this.#items, this.#fields];
    let at = 0;
    for (const list of this.#lists) {
      if (items[at++] !== list.length) return false;
      for (let index = 0; index < list.length; index++) if (items[at++] !== list[index]) return false;
    }
    at = 0;
    for (const object of this.#objects) {
      for (const key in object) if (fields[at++] !== key || fields[at++] !== object[key]) return false;
      if (fields[at++] !== END) return false;
    }
    return this.#isPlain;
  }
}
