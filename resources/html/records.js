/* global DecompressionStream */
/* exported Records */

/**
 * A numbered list whose chunks are unpacked when they are first needed.
 * @template T
 */
class Records {
  /** @param {Chunk[]} chunks */
  constructor(chunks) {
    this.chunks = chunks;
    /** @type {Map<Chunk, Promise<T[]>>} */
    this.unpacked = new Map();
  }

  /**
   * @param {number} number
   * @returns {Promise<T>}
   */
  async get(number) {
    const chunk = this.chunks.reduce((found, next) => (next.first <= number ? next : found));
    return (await this.unpack(chunk))[number - chunk.first];
  }

  /** @returns {Promise<T[]>} */
  async all() {
    const lists = await Promise.all(this.chunks.map((chunk) => this.unpack(chunk)));
    return /** @type {T[]} */ (lists.flat());
  }

  /**
   * @param {Chunk} chunk
   * @returns {Promise<T[]>}
   */
  unpack(chunk) {
    let records = this.unpacked.get(chunk);
    if (!records) {
      const bytes = Uint8Array.from(atob(chunk.data), (character) => character.charCodeAt(0));
      const packed = /** @type {ReadableStream} */ (new Response(bytes).body);
      records = new Response(packed.pipeThrough(new DecompressionStream('deflate'))).json();
      this.unpacked.set(chunk, records);
    }
    return records;
  }
}
