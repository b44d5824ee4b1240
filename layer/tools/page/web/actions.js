// What the user can do to a shader.
import {ask, complain, tell} from './notices.js';
import {isCode, isMark, isOriginal, modOf} from './overrides.js';
import * as server from './server.js';
import {changed, inTurn, overridesOf, refreshFiles, state} from './state.js';

/** @type {string | null} */
let hashToPaint = null;

/** @param {server.Shader} shader */
export function canPaint({stage}) {
  return stage === 'frag';
}

/** @param {server.Shader} shader */
export function canHide({stage}) {
  return ['frag', 'vert', 'comp'].includes(stage);
}

/**
 * @param {string} hash
 * @returns {server.ShaderFile[]} Its overrides, but for the paint that only shows it to be chosen.
 */
export function changesOf(hash) {
  return overridesOf(hash).filter(({path, kind}) => !isMark(path) || kind !== 'paint');
}

/**
 * @param {server.ShaderFile[]} files
 * @returns {Promise<() => Promise<void>>} What puts them back.
 */
async function removeFiles(files) {
  const copies = await Promise.all(files.map(async ({path}) => ({path, ...await server.readFile(path)})));
  for (const {path, version} of copies) await server.removeFile(path, version);
  return () => inTurn(async () => {
    for (const {path, bytes} of copies) await server.writeFile(path, server.ABSENT, bytes);
  });
}

/** @param {server.ShaderFile[]} files */
async function mayTakeFromMods(files) {
  const kept = files.filter(({path}) => modOf(path) !== null).map(({path}) => path);
  return !kept.length || ask(
    `This deletes ${kept.join(' and ')} from a mod. To keep the mod whole, switch it off instead.`, 'Delete');
}

/**
 * Paints one shader, or none. Of many calls in a row, only the last reaches the game.
 * @param {server.Shader | null} shader
 */
export function paint(shader) {
  hashToPaint = shader && canPaint(shader) ? shader.hash : null;
  return inTurn(async () => {
    const wanted = hashToPaint;
    const marks = state.folder.files.filter(({path, kind}) => isMark(path) && kind === 'paint');
    await removeFiles(marks.filter(({hash}) => hash !== wanted));
    if (wanted && !marks.some(({hash}) => hash === wanted)) {
      await server.writeFile(`.marks/${wanted}.paint`, server.ABSENT, '');
    }
  });
}

/** @param {string} hash */
export function isPainted(hash) {
  return overridesOf(hash).some(({path, kind}) => isMark(path) && kind === 'paint');
}

export function togglePaint() {
  if (state.chosen) paint(hashToPaint === state.chosen.hash ? null : state.chosen);
}

/** @param {server.Shader | null} shader */
export function choose(shader) {
  if (shader?.hash !== state.chosen?.hash) {
    state.drafts = state.drafts.filter((draft) => draft.isUnsaved || draft.doc.historySize().undo);
    Object.assign(state, {wantedForm: null, forms: [], draft: null, draftFault: ''});
  }
  state.chosen = shader;
  changed();
  // A painted shader would show through a mod that hides it.
  return paint(shader && overridesOf(shader.hash).some(({kind}) => kind === 'skip') ? null : shader);
}

/** @param {server.Kind} kind */
export function chooseForm(kind) {
  state.wantedForm = kind;
  return inTurn();
}

/**
 * @param {number} x
 * @param {number} y
 */
export async function pickAt(x, y) {
  try {
    const shaders = await server.pick(x, y);
    state.picked = {x, y, shaders};
    await choose(shaders.find((shader) => shader.likeliest) ?? shaders.at(-1) ?? null);
  } catch (fault) {
    complain(fault);
  }
}

export function toggleHidden() {
  const shader = state.chosen;
  if (!shader || !canHide(shader)) return;
  inTurn(async () => {
    const skips = overridesOf(shader.hash).filter(({kind}) => kind === 'skip');
    if (!skips.length) await server.writeFile(`.marks/${shader.hash}.skip`, server.ABSENT, '');
    else if (await mayTakeFromMods(skips)) await removeFiles(skips);
  });
  paint(null);
}

export function apply() {
  const {draft} = state;
  if (!draft || !draft.base.isUtf8) return;
  paint(null);
  inTurn(async () => {
    // Saving a file again makes the layer take it over the shader's other forms.
    if (draft.rival || (!draft.isUnsaved && isOriginal(draft.base.path))) return;
    await draft.save().catch(async (fault) => {
      await refreshFiles();
      if (!draft.rival) throw fault;
    });
  });
}

/** @param {boolean} keepsMine */
export function settleConflict(keepsMine) {
  const {draft} = state;
  if (!draft?.rival) return;
  if (keepsMine) {
    draft.overrule();
    apply();
  } else {
    draft.load(draft.rival);
    changed();
  }
}

export function restore() {
  const {chosen, draft} = state;
  if (!chosen) return;
  paint(null);
  inTurn(async () => {
    const files = changesOf(chosen.hash);
    if (!await mayTakeFromMods(files)) return;
    const undo = await removeFiles(files);
    const unsaved = draft?.isUnsaved ? draft.doc.getValue() : null;
    draft?.load(draft.base);
    if (!files.some(isCode) && unsaved === null) return;
    tell('good', 'The original is back.', async () => {
      await undo();
      if (unsaved !== null) draft?.doc.setValue(unsaved);
    });
  });
}
