// The mods with their switches, and the dialog that keeps changes as one.
import {byId, make, onRowClick, plural, setRows} from './dom.js';
import {ask, messageOf, tell} from './notices.js';
import {baseName, effectOf, isMark, modOf} from './overrides.js';
import * as server from './server.js';
import {hasUnsavedText, inTurn, onChange, readableName, refreshFiles, shaderOf, state} from './state.js';

const dialog = /** @type {HTMLDialogElement} */ (byId('keep-dialog'));
const nameField = /** @type {HTMLInputElement} */ (byId('keep-name'));
const keepButton = /** @type {HTMLButtonElement} */ (byId('keep'));

function looseFiles() {
  return state.folder.files.filter(({path}) => modOf(path) === null);
}

/** @param {server.Mod} mod */
function makeRow({folder, name, enabled}) {
  const hashes = new Set(state.folder.files.filter(({path}) => modOf(path) === folder).map(({hash}) => hash));
  const attributes = {
    'class': 'mod', 'data-key': folder, 'role': 'switch', 'aria-checked': `${enabled}`,
    'aria-label': name, 'title': `mods/${folder}`,
  };
  return make('button', attributes,
    make('span', {class: 'clipped'}, name),
    make('span', {class: 'size'}, plural(hashes.size, 'shader')),
    make('span', {class: 'switch'}));
}

function render() {
  setRows(byId('mod-list'), state.folder.mods.map(makeRow));
  byId('no-mods').hidden = state.folder.mods.length > 0;
  keepButton.disabled = !looseFiles().length;
}

/** @param {server.ShaderFile} file */
function makeItem(file) {
  const shader = shaderOf(file.hash);
  const box = make('input', {type: 'checkbox', value: file.path});
  box.checked = !(isMark(file.path) && file.kind === 'paint');
  const warning = hasUnsavedText(shader.hash) ? ', without the unsaved text' : '';
  return make('label', {}, box,
    make('code', {}, baseName(file.path)),
    make('span', {class: 'clipped'}, readableName(shader)),
    make('span', {class: `tag ${effectOf(file)}`}, effectOf(file) + warning));
}

function openDialog() {
  byId('keep-items').replaceChildren(...looseFiles().map(makeItem));
  byId('mod-names').replaceChildren(
    ...state.folder.mods.filter((mod) => mod.enabled).map(({name}) => make('option', {value: name})));
  byId('keep-fault').textContent = '';
  dialog.showModal();
  nameField.select();
}

/**
 * @param {string} path
 * @param {string} mod
 * @returns {Promise<boolean>} False if the user left the mod's own file in place.
 */
async function keepFile(path, mod) {
  try {
    await server.keepFile(path, mod, false);
  } catch (fault) {
    if (!server.isRefusal(fault, server.CONFLICT)) throw fault;
    if (!await ask(`${messageOf(fault)} Replace it?`, 'Replace')) return false;
    await server.keepFile(path, mod, true);
  }
  return true;
}

/**
 * A file that won at the top of the folder may lose once it is in a mod.
 * @param {string} mod
 */
function warnOfRivals(mod) {
  for (const [winner, ...losers] of state.overrides.values()) {
    const rival = modOf(winner.path);
    if (rival === null || rival === mod || !losers.some(({path}) => modOf(path) === mod)) continue;
    tell('warning', `The mod ${rival} changes the same shader and wins.`);
  }
}

async function keep() {
  const mod = nameField.value.trim();
  const boxes = [...byId('keep-items').querySelectorAll('input')].filter((box) => box.checked);
  if (!boxes.length) throw new Error('Choose at least one file.');
  if (state.folder.mods.some(({name, enabled}) => name === mod && !enabled)) {
    throw new Error(`The mod ${mod} is off. Switch it on first, or choose another name.`);
  }
  let count = 0;
  for (const box of boxes) {
    if (!await keepFile(box.value, mod)) continue;
    box.parentElement?.remove();
    count++;
  }
  dialog.close();
  if (count) tell('good', `Kept ${plural(count, 'file')} in mods/${mod}. Share that folder.`);
  await refreshFiles();
  warnOfRivals(mod);
}

onRowClick(byId('mod-list'), async (folder) => {
  const place = state.folder.mods.findIndex((mod) => mod.folder === folder);
  await inTurn(() => server.toggleMod(folder));
  // The folder's new name makes it another row.
  byId('mod-list').querySelectorAll('button')[place]?.focus();
});
keepButton.addEventListener('click', openDialog);
byId('keep-cancel').addEventListener('click', () => dialog.close());
byId('keep-form').addEventListener('submit', (event) => {
  event.preventDefault();
  inTurn(() => keep().catch((fault) => {
    byId('keep-fault').textContent = messageOf(fault);
  }));
});
onChange(render);
