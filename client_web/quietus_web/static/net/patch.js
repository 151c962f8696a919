/**
 * Applies a JSON Merge Patch. The target is not changed, and parts that the patch leaves alone are
 * the same objects in the result, so `===` tells what is new.
 *
 * @param {any} target @param {any} patch @returns {any}
 */
export function patched(target, patch) {
  if (!isMap(patch)) return patch;
  const result = new Map(isMap(target) ? Object.entries(target) : []);
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) result.delete(key);
    else result.set(key, patched(result.get(key), value));
  }
  return Object.fromEntries(result);
}

/** @param {unknown} value */
function isMap(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
