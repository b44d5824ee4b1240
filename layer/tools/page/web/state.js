// All that the page knows, and how that is brought up to date. The views only read it.
import {Draft} from './draft.js';
import {FORMS} from './languages.js';
import {complain, messageOf} from './notices.js';
import {groupOverrides, isOriginal, parseIndex} from './overrides.js';
import * as server from './server.js';

/** A big game's index has megabytes, and grows all the while that it loads. */
const INDEX_MILLISECONDS = 3000;

/**
 * @typedef {object} State
 * @property {server.Game | null} game
 * @property {unknown} gameFault Why there is no game, or no news of it.
 * @property {server.Shader[]} drawn The last list that a game gave.
 * @property {{x: number, y: number, shaders: server.Shader[]} | null} picked
 * @property {server.Folder} folder
 * @property {unknown} folderFault
 * @property {Map<string, server.Shader>} index
 * @property {Map<string, server.ShaderFile[]>} overrides
 * @property {server.Shader | null} chosen
 * @property {server.Kind | null} wantedForm The one that the user asked for, or began to edit.
 * @property {server.ShaderFile[]} forms For each form of the chosen shader, the file to edit.
 * @property {Draft[]} drafts
 * @property {Draft | null} draft The one in the editor.
 * @property {string} draftFault Why there is none, once that is known.
 */

/** @type {State} */
export const state = {
  game: null,
  gameFault: null,
  drawn: [],
  picked: null,
  folder: {path: '', can_start: false, index_stamp: '', mods: [], files: [], truncated: false, reports: []},
  folderFault: null,
  index: new Map(),
  overrides: new Map(),
  chosen: null,
  wantedForm: null,
  forms: [],
  drafts: [],
  draft: null,
  draftFault: '',
};

/** @type {(() => void)[]} */
const views = [];
let lastIndex = {stamp: '', time: -Infinity};
let queue = Promise.resolve();

/** @param {() => void} view */
export function onChange(view) {
  views.push(view);
}

export function changed() {
  for (const view of views) view();
}

/** @param {string} hash */
export function overridesOf(hash) {
  return state.overrides.get(hash) ?? [];
}

/** @param {string} hash */
export function hasUnsavedText(hash) {
  return state.drafts.some((draft) => draft.hash === hash && draft.isUnsaved);
}

/**
 * @param {string} hash Any that an override can name.
 * @returns {server.Shader}
 */
export function shaderOf(hash) {
  const known = state.index.get(hash) ?? {hash, stage: '', name: ''};
  return state.drawn.find((shader) => shader.hash === known.hash) ?? known;
}

/**
 * @param {server.Shader} shader
 * @returns {string} Its name, unless that is only a runtime's hash, which tells less than ours.
 */
export function readableName({name}) {
  return /[\da-f]{16}/i.test(name) ? '' : name;
}

/**
 * @param {Draft} draft
 * @returns {server.Report | undefined} The game's report on the text as it was last saved.
 */
export function reportOn({base}) {
  return state.folder.reports.find(({path, version}) => path === base.path && version === base.version);
}

export async function refreshGame() {
  try {
    Object.assign(state, await server.readGame(), {gameFault: null});
  } catch (fault) {
    state.gameFault = fault;
    if (server.isRefusal(fault, server.NO_GAME)) state.game = null;
  }
  changed();
}

async function refreshFolder() {
  state.folder = await server.readFolder();
  const stamp = state.folder.index_stamp;
  if (stamp && stamp !== lastIndex.stamp && performance.now() - lastIndex.time > INDEX_MILLISECONDS) {
    lastIndex = {stamp, time: performance.now()};
    state.index = parseIndex(await server.readIndex());
  }
  state.overrides = groupOverrides(state.folder, state.index);
}

/**
 * @param {string} hash
 * @param {server.ShaderFile[]} files Those that it has, the winner first.
 * @returns {Promise<Draft | null>}
 */
async function findDraft(hash, files) {
  const own = state.drafts.filter((draft) => draft.hash === hash);
  const kind = state.wantedForm ?? own.find((draft) => draft.isUnsaved)?.kind ?? files[0]?.kind;
  const file = files.find((each) => each.kind === kind);
  const draft = own.find((each) => each.kind === kind);
  if (draft) {
    if (file) await draft.follow(file);
    else draft.orphan();
    return draft;
  }
  if (!file) return null;
  const opened = await Draft.open(hash, file);
  state.drafts.push(opened);
  return opened;
}

async function refreshDraft() {
  if (!state.chosen) return;
  const {hash} = state.chosen;
  const originals = await server.readOriginals(hash);
  /** @param {server.ShaderFile[]} files */
  const eachForm = (files) => FORMS.flatMap(({kind}) => files.find((file) => file.kind === kind) ?? []);
  const editable = overridesOf(hash).filter((file) => FORMS.some(({kind}) => kind === file.kind));
  const files = [...editable, ...eachForm(originals)];
  const draft = await findDraft(hash, files);
  if (state.chosen?.hash !== hash) return;
  Object.assign(state, {draft, forms: eachForm(files), draftFault: 'The shader’s code is not in the dump yet.'});
  if (!draft || state.game || isOriginal(draft.base.path) || draft.base.version === server.ABSENT) return;
  if (draft.kind !== 'assembly' && draft.check?.version !== draft.base.version) {
    draft.check = await server.checkFile(draft.base.path);
  }
}

export async function refreshFiles() {
  try {
    await refreshFolder();
    state.folderFault = null;
  } catch (fault) {
    state.folderFault = fault;
  }
  await refreshDraft().catch((fault) => {
    state.draftFault = messageOf(fault);
  });
  changed();
}

/**
 * Runs a task that reads or writes the folder, and then looks at the folder again. One runs at a
 * time, or a listing from before a save could be taken for an outside change after it.
 * @param {() => unknown} [task]
 */
export function inTurn(task) {
  queue = queue.then(task).catch(complain).then(refreshFiles).catch(complain);
  return queue;
}
