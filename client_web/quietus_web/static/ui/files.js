/** Reads a text file as editors save it: in UTF-8, UTF-16 or UTF-32, with or without a mark. */

const LARGEST_FILE = 1_100_000;

/** Throws a sentence for the user if it is no such text. @param {File} file */
export async function readText(file) {
  if (file.size > LARGEST_FILE)
    throw new Error(`${file.name} is too large: it has ${file.size} bytes.`);
  const bytes = new DataView(await file.arrayBuffer());
  let text;
  try {
    text = decode(bytes);
  } catch {
    throw new Error(`${file.name} is not text in UTF-8, UTF-16 or UTF-32. Save it as UTF-8.`);
  }
  if (!text.trim()) throw new Error(`${file.name} is empty.`);
  return text;
}

/** A file starts with a mark or with ASCII, and either shows the width and the order. @param {DataView} bytes */
function decode(bytes) {
  const opens = (/** @type {number} */ unit) => unit === 0xfeff || (unit > 0 && unit < 0x80);
  for (const little of [true, false]) {
    if (bytes.byteLength >= 4 && opens(bytes.getUint32(0, little))) return utf32(bytes, little);
    if (bytes.byteLength >= 2 && opens(bytes.getUint16(0, little)))
      return new TextDecoder(little ? "utf-16le" : "utf-16be", { fatal: true }).decode(bytes);
  }
  return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}

/** Browsers have no decoder for it. @param {DataView} bytes @param {boolean} little */
function utf32(bytes, little) {
  const letters = Array.from({ length: Math.ceil(bytes.byteLength / 4) }, (_, index) =>
    String.fromCodePoint(bytes.getUint32(4 * index, little)),
  );
  return letters.join("").replace(/^\ufeff/, "");
}
