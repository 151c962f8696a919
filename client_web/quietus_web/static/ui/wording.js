const LIST = new Intl.ListFormat("en-GB");

/** "a, b and c" @param {string[]} words */
export function listed(words) {
  return LIST.format(words);
}

/** "1 step", "2 steps" @param {number} count @param {string} noun */
export function counted(count, noun, plural = `${noun}s`) {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** "chaos_order" as "Chaos order" @param {string} key */
export function titled(key) {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/** A length of time, in its largest unit. @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 86400) return counted(Math.round(seconds / 86400), "day");
  if (seconds >= 3600) return counted(Math.round(seconds / 3600), "hour");
  if (seconds >= 60) return counted(Math.round(seconds / 60), "minute");
  return counted(Math.round(seconds), "second");
}
