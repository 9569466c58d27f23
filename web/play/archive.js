// Every game played on this device, in IndexedDB. Python writes and reads the records.
//
// A record's key holds its moves. So when two tabs go on from one game they write different keys,
// and each deletes only the earlier state that it went on from.
import { storageFailed } from "../shell/storage.js";

/** @typedef {{ started: number, moves: string, settled: { reason: string } | null }} GameRecord */
/** @typedef {{ key: IDBValidKey, record: GameRecord }} Entry */

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const request = indexedDB.open("crownhead-games", 1);
  request.onupgradeneeded = () => {
    const games = request.result.createObjectStore("games");
    games.createIndex("standing", ["setup.level", "standing"]);
    request.result.createObjectStore("aside", { autoIncrement: true });
  };
  const opened = await answer(request);
  opened.onversionchange = () => opened.close();
  return opened;
}

/** @param {IDBTransactionMode} mode */
async function stores(mode) {
  database ??= openDatabase();
  const transaction = (await database).transaction(["games", "aside"], mode);
  return { games: transaction.objectStore("games"), aside: transaction.objectStore("aside") };
}

/**
 * Make the changes in one transaction, or tell the player that storage has failed.
 * @param {(opened: Awaited<ReturnType<typeof stores>>) => void} edit
 */
async function change(edit) {
  try {
    const opened = await stores("readwrite");
    edit(opened);
    await new Promise((resolve, reject) => {
      opened.games.transaction.oncomplete = resolve;
      opened.games.transaction.onabort = reject;
    });
  } catch {
    storageFailed();
  }
}

/** @param {GameRecord} record */
function keyOf({ started, moves, settled }) {
  return [started, moves, settled?.reason ?? ""];
}

/** Store a game in place of its earlier state. @param {GameRecord | null} record @param {GameRecord | null} earlier */
export function keep(record, earlier) {
  return change(({ games }) => {
    if (earlier) games.delete(keyOf(earlier));
    if (record) games.put(record, keyOf(record));
  });
}

/** @param {Entry} entry */
export function forget({ key }) {
  return change(({ games }) => games.delete(key));
}

/** @param {Entry[]} entries that Python could not read */
export function setAside(entries) {
  return change(({ games, aside }) => {
    for (const { key, record } of entries) {
      aside.add(record);
      games.delete(key);
    }
  });
}

export async function setAsideRecords() {
  return answer((await stores("readonly")).aside.getAll());
}

export async function countGames() {
  return answer((await stores("readonly")).games.count());
}

/** @param {string} level @param {string} standing */
export async function countStanding(level, standing) {
  return answer((await stores("readonly")).games.index("standing").count([level, standing]));
}

/**
 * Return up to `limit` games, newest first, from before the entry `after`.
 * @param {number} limit @param {Entry} [after]
 */
export async function olderGames(limit, after) {
  const range = after && IDBKeyRange.upperBound(after.key, true);
  const request = (await stores("readonly")).games.openCursor(range, "prev");
  /** @type {Entry[]} */
  const entries = [];
  let cursor = await answer(request);
  while (cursor && entries.push({ key: cursor.key, record: cursor.value }) < limit) {
    cursor.continue();
    cursor = await answer(request);
  }
  return entries;
}
