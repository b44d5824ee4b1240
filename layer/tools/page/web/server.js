// The requests that the page's program answers. The addresses are relative, so each has the token.

/**
 * @typedef {'glsl' | 'listing' | 'assembly' | 'binary' | 'paint' | 'skip'} Kind
 *
 * @typedef {object} ShaderFile
 * @property {string} path From the edit folder.
 * @property {string} hash As in the file's name.
 * @property {Kind} kind
 * @property {number} modified In seconds.
 * @property {string} stamp Changes when the file does.
 *
 * @typedef {object} Diagnostic
 * @property {'error' | 'warning'} severity
 * @property {number} line From 1; 0 for the whole shader.
 * @property {number} column
 * @property {string} id
 * @property {string} file
 * @property {string} text
 *
 * @typedef {object} Report What became of one version of a file.
 * @property {boolean} accepted
 * @property {string} path
 * @property {string} version
 * @property {Diagnostic[]} diagnostics
 *
 * @typedef {{folder: string, name: string, enabled: boolean}} Mod
 *
 * @typedef {object} Folder
 * @property {string} path
 * @property {boolean} can_start Whether there is a command, and it has ended.
 * @property {string} index_stamp
 * @property {Mod[]} mods
 * @property {ShaderFile[]} files The overrides, with those of mods and the temporary marks.
 * @property {boolean} truncated Whether there are more than those.
 * @property {Report[]} reports
 *
 * @typedef {object} Shader All but the first three are known only from the game.
 * @property {string} hash
 * @property {string} stage As a file's extension.
 * @property {string} name
 * @property {number} [draws]
 * @property {number} [width]
 * @property {number} [height]
 * @property {boolean} [depth_only]
 * @property {boolean} [full_screen]
 * @property {boolean} [other_shape]
 * @property {boolean} [untested]
 * @property {boolean} [likeliest]
 *
 * @typedef {{program: string, process: number, width: number, height: number}} Game
 * @typedef {{bytes: ArrayBuffer, version: string}} Contents
 */

export const NOT_FOUND = 404;
export const CONFLICT = 409;
export const NO_GAME = 503;
export const NO_SERVER = 0;

/** The version of a file that is not there. */
export const ABSENT = 'none';

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} text
   */
  constructor(status, text) {
    super(`${text.charAt(0).toUpperCase()}${text.slice(1)}.`);
    this.status = status;
  }
}

/**
 * @param {unknown} fault
 * @param {number} status
 */
export function isRefusal(fault, status) {
  return fault instanceof Refusal && fault.status === status;
}

/**
 * @param {string} method
 * @param {string} name
 * @param {Record<string, string>} [query]
 * @param {BodyInit} [body]
 */
async function request(method, name, query, body) {
  const response = await fetch(`${name}?${new URLSearchParams(query)}`, {method, body}).catch(() => {
    throw new Refusal(NO_SERVER, 'liveshader has stopped serving this page');
  });
  if (!response.ok) throw new Refusal(response.status, (await response.text()).trim());
  return response;
}

/** The temporary marks last while a page holds this connection. */
export function stayPresent() {
  return new EventSource('presence');
}

/** @returns {Promise<{game: Game, drawn: Shader[]}>} */
export async function readGame() {
  return (await request('GET', 'game')).json();
}

export async function startGame() {
  await request('POST', 'start');
}

/** @returns {Promise<{width: number, height: number, rgb: Uint8Array}>} */
export async function readPicture() {
  const response = await request('GET', 'picture');
  const width = Number(response.headers.get('Picture-Width'));
  const rgb = new Uint8Array(await response.arrayBuffer());
  return {width, height: rgb.length / 3 / width, rgb};
}

/**
 * @param {number} x
 * @param {number} y
 * @returns {Promise<Shader[]>}
 */
export async function pick(x, y) {
  return (await request('POST', 'pick', {x: `${x}`, y: `${y}`})).json();
}

/** @returns {Promise<Folder>} */
export async function readFolder() {
  return (await request('GET', 'folder')).json();
}

export async function readIndex() {
  return (await request('GET', 'index')).text();
}

/**
 * @param {string} hash
 * @returns {Promise<ShaderFile[]>} The shader's files in the dump.
 */
export async function readOriginals(hash) {
  return (await request('GET', 'originals', {hash})).json();
}

/**
 * @param {string} path
 * @returns {Promise<Contents>}
 */
export async function readFile(path) {
  const response = await request('GET', 'file', {path});
  return {bytes: await response.arrayBuffer(), version: response.headers.get('File-Version') ?? ''};
}

/**
 * @param {string} path
 * @param {string} base The version that is being replaced. Any other gives CONFLICT.
 * @param {string | ArrayBuffer} bytes
 * @returns {Promise<string>} The new version.
 */
export async function writeFile(path, base, bytes) {
  return (await request('PUT', 'file', {path, base}, bytes)).headers.get('File-Version') ?? '';
}

/**
 * @param {string} path
 * @param {string} base
 */
export async function removeFile(path, base) {
  await request('DELETE', 'file', {path, base});
}

/**
 * @param {string} path
 * @returns {Promise<Report>} What the compiler alone makes of the file.
 */
export async function checkFile(path) {
  return (await request('GET', 'check', {path})).json();
}

/**
 * Moves a file from the top of the folder, or a mark, into a mod.
 * @param {string} path
 * @param {string} mod
 * @param {boolean} replace Whether the mod's file of that name may go. If not, it gives CONFLICT.
 */
export async function keepFile(path, mod, replace) {
  await request('POST', 'keep', {path, mod, replace: replace ? '1' : '0'});
}

/** @param {string} folder */
export async function toggleMod(folder) {
  await request('POST', 'toggle', {mod: folder});
}
