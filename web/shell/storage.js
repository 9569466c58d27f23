// The browser's storage, which may be full or denied at any time. Play goes on regardless.
import { embedded } from "./embedding.js";

/** @typedef {"localStorage" | "sessionStorage"} Area */

const PREFIX = "crownhead.";
let reportFailure = () => {};
/** Resolves when something first fails to be stored. */
export const firstFailure = new Promise((resolve) => {
  reportFailure = () => resolve(undefined);
});

export function storageFailed() {
  reportFailure();
}

/**
 * @param {string} key
 * @param {Area} area
 */
export function readText(key, area = "localStorage") {
  try {
    return embedded ? undefined : (window[area].getItem(PREFIX + key) ?? undefined);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string} text
 * @param {Area} area
 */
export function writeText(key, text, area = "localStorage") {
  try {
    if (!embedded) window[area].setItem(PREFIX + key, text);
  } catch {
    storageFailed();
  }
}

/**
 * @param {string} key
 * @returns {any} undefined if nothing is stored, or if it is not JSON and has been set aside
 */
export function read(key) {
  const text = readText(key);
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    setAside(key);
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function write(key, value) {
  writeText(key, JSON.stringify(value));
}

/**
 * Moves a record that cannot be read to a key where nothing will overwrite it.
 * @param {string} key
 */
export function setAside(key, text = readText(key)) {
  if (text === undefined) return;
  // First, as there may be no room for two copies.
  if (readText(key) === text) localStorage.removeItem(PREFIX + key);
  writeText(`aside.${key}.${Date.now()}`, text);
}
