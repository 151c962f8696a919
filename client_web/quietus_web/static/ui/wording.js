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

/** An option's value in words. A choice may carry a detail after a colon, such as a seed. @param {unknown} value @param {[string, string][]} choices @returns {string} */
export function settingOf(value, choices = []) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) return listed(value.map((each) => settingOf(each, choices))) || "None";
  const labels = new Map(choices);
  const text = String(value);
  return labels.get(text) ?? labels.get(text.split(":")[0]) ?? titled(text);
}

/** "0:47", or for an hour or more "3 hours" @param {number} left */
export function countdown(left) {
  const seconds = Math.ceil(left);
  return seconds >= 3600
    ? duration(seconds)
    : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** A length of time in full, such as "1 minute 30 seconds". @param {number} seconds */
export function exactDuration(seconds) {
  const units = { day: 86400, hour: 3600, minute: 60, second: 1 };
  const parts = [];
  for (const [unit, length] of Object.entries(units)) {
    if (seconds >= length) parts.push(counted(Math.floor(seconds / length), unit));
    seconds %= length;
  }
  return parts.join(" ");
}

/** A length of time, in its largest unit. @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 86400) return counted(Math.round(seconds / 86400), "day");
  if (seconds >= 3600) return counted(Math.round(seconds / 3600), "hour");
  if (seconds >= 60) return counted(Math.round(seconds / 60), "minute");
  return counted(Math.round(seconds), "second");
}

/** "1,240" @param {number} number */
export function figure(number) {
  return number.toLocaleString("en-GB");
}

/** "2026-03-01" as "1 March 2026" @param {string} day */
export function calendarDay(day) {
  return new Date(day).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}
