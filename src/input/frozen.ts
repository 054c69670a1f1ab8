export function deepFreeze<T>(data: T): T {
  if (typeof data !== 'object' || data === null) return data;
  for (const part of Object.values(data)) deepFreeze(part);
  return Object.freeze(data);
}

/** Works something out once for data that `deepFreeze` has fixed, and afresh each time for any other. */
export function oncePerFrozen<Data extends object, T extends object>(derive: (data: Data) => T): (data: Data) => T {
  const derived = new WeakMap<Data, T>();
  return (data) => {
    let result = derived.get(data);
    if (result !== undefined) return result;
    result = derive(data);
    if (Object.isFrozen(data)) derived.set(data, result);
    return result;
  };
}
