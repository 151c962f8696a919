/**
 * Items by their key, in order. It stands in for `Map.groupBy`, which Safari 16 lacks.
 *
 * @template T, K @param {Iterable<T>} items @param {(item: T) => K} keyOf
 */
export function grouped(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
