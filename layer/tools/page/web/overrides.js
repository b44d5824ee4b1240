// Which files of the edit folder bear on which shader, by the layer's rules.

/** @import {Folder, Shader, ShaderFile} from './server.js' */

/** @type {Record<string, string>} */
const STAGE_EXTENSIONS = {
  vertex: 'vert', tesscontrol: 'tesc', tesseval: 'tese', geometry: 'geom', fragment: 'frag',
  compute: 'comp', task: 'task', mesh: 'mesh',
};

/** @param {string} path */
export function isMark(path) {
  return path.startsWith('.marks/');
}

/** @param {string} path */
export function isOriginal(path) {
  return path.startsWith('dump/');
}

/**
 * @param {string} path
 * @returns {string | null} The folder of the mod that holds the file.
 */
export function modOf(path) {
  return path.startsWith('mods/') ? path.split('/')[1] : null;
}

/** @param {string} path */
export function baseName(path) {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** @param {ShaderFile} file */
export function isCode(file) {
  return file.kind !== 'skip' && file.kind !== 'paint';
}

/**
 * @param {ShaderFile} file
 * @returns {'hidden' | 'painted' | 'edited'}
 */
export function effectOf(file) {
  return file.kind === 'skip' ? 'hidden' : file.kind === 'paint' ? 'painted' : 'edited';
}

/**
 * Reads the dump's index.
 * @param {string} text
 * @returns {Map<string, Shader>} Each shader, under every hash that an override can name it by.
 */
export function parseIndex(text) {
  const shaders = new Map();
  for (const row of text.split('\n').slice(1, -1)) {
    const columns = row.split('\t').map((column) => (column === '-' ? '' : column));
    const [module, stage, , , name, , , , source, migoto] = columns;
    const shader = {hash: source || module, stage: STAGE_EXTENSIONS[stage] ?? '', name};
    for (const hash of [module, source, migoto]) if (hash) shaders.set(hash, shader);
  }
  return shaders;
}

/**
 * @param {ShaderFile} a
 * @param {ShaderFile} b
 * @param {Map<string, Shader>} index
 * @returns {number} Negative if `a` wins.
 */
function compareRank(a, b, index) {
  /** @param {ShaderFile} file */
  const place = ({path}) => (isMark(path) ? 0 : modOf(path) === null ? 1 : 2);
  /** @param {ShaderFile} file */
  const namesModule = ({hash, path}) => Number(!/\.txt$/i.test(path) && (index.get(hash)?.hash ?? hash) !== hash);
  /** @param {ShaderFile} file */
  const kind = (file) => ['hidden', 'painted', 'edited'].indexOf(effectOf(file));
  const [modA, modB] = [modOf(a.path) ?? '', modOf(b.path) ?? ''];
  return place(a) - place(b) || namesModule(b) - namesModule(a) || Number(modA < modB) - Number(modA > modB) ||
    kind(a) - kind(b) || b.modified - a.modified;
}

/**
 * @param {Folder} folder
 * @param {Map<string, Shader>} index
 * @returns {Map<string, ShaderFile[]>} For each shader, the files that are on; the winner is first.
 */
export function groupOverrides(folder, index) {
  const off = new Set(folder.mods.filter((mod) => !mod.enabled).map((mod) => mod.folder));
  const groups = new Map();
  const files = folder.files.filter(({path}) => !off.has(modOf(path) ?? ''));
  for (const file of files.sort((a, b) => compareRank(a, b, index))) {
    const hash = index.get(file.hash)?.hash ?? file.hash;
    groups.set(hash, [...groups.get(hash) ?? [], file]);
  }
  return groups;
}
