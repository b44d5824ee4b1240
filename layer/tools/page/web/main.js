// Starts the page: the top bar, the keys, and the loops that keep everything fresh.
import * as actions from './actions.js';
import {byId, setText} from './dom.js';
import {Draft} from './draft.js';
import {focusEditor} from './editor_view.js';
import './mods_view.js';
import {messageOf} from './notices.js';
import {refreshPicture} from './picture_view.js';
import * as server from './server.js';
import {step} from './shaders_view.js';
import {inTurn, onChange, refreshGame, state} from './state.js';

/** @returns {[string, string]} A tone and a few words. */
function gameStatus() {
  const {game, gameFault, folderFault, folder} = state;
  if (folderFault) return ['error', messageOf(folderFault)];
  if (folder.truncated) return ['warning', 'The mods have more files than the page lists'];
  if (gameFault && !server.isRefusal(gameFault, server.NO_GAME)) return ['warning', messageOf(gameFault)];
  if (!game) return ['', 'No game is running'];
  return ['good', game.width ? `${game.program} · ${game.width}×${game.height}` : game.program];
}

function renderTop() {
  const [tone, text] = gameStatus();
  byId('game').dataset.tone = tone;
  setText(byId('game'), text);
  setText(byId('folder'), state.folder.path);
  byId('start').hidden = !state.folder.can_start || Boolean(state.game);
  document.title = state.game ? `${state.game.program} · liveshader` : 'liveshader';
}

/** @type {Record<string, () => unknown>} */
const LIST_KEYS = {
  ArrowDown: () => step(1),
  ArrowUp: () => step(-1),
  Enter: focusEditor,
};

/** @type {Record<string, () => unknown>} */
const KEYS = {
  ...LIST_KEYS,
  'h': actions.toggleHidden,
  'p': actions.togglePaint,
  '/': () => byId('filter').focus(),
  'Escape': () => actions.choose(null),
};

/** @param {KeyboardEvent} event */
function nameOf({key, code}) {
  if (key.length > 1) return key;
  // A layout with no Latin letters still has the keys.
  return (key <= '~' ? key : code.replace('Key', '')).toLowerCase();
}

/** @param {KeyboardEvent} event */
function actionOf(event) {
  const {target, ctrlKey, metaKey, altKey} = event;
  const name = nameOf(event);
  if (!(target instanceof Element) || target.closest('dialog')) return null;
  if (ctrlKey || metaKey || altKey) return name === 's' && !altKey ? actions.apply : null;
  if (target.closest('#code') || (name === 'Enter' && target.closest('button'))) return null;
  if (target.id !== 'filter') return KEYS[name];
  // The keys that follow are meant for the shader, not for the filter's text.
  return LIST_KEYS[name] && (() => {
    byId('shader-list').focus();
    LIST_KEYS[name]();
  });
}

/**
 * Repeats a task while the page can be seen. It rests at least as long as the task took, so that
 * a large picture costs the game no more than a share of its time.
 * @param {() => Promise<void>} task
 * @param {number} milliseconds
 */
async function repeat(task, milliseconds) {
  const start = performance.now();
  if (!document.hidden) await task();
  const taken = Math.min(performance.now() - start, 1000);
  setTimeout(repeat, Math.max(milliseconds, taken), task, milliseconds);
}

function unsavedDrafts() {
  return state.drafts.filter((draft) => draft.isUnsaved);
}

// Unsaved text outlasts a reload, but not the tab.
for (const {hash, kind, base, text} of JSON.parse(sessionStorage.getItem(location.pathname) ?? '[]')) {
  state.drafts.push(new Draft(hash, kind, base, text));
}
addEventListener('pagehide', () => {
  const drafts = unsavedDrafts().map(({hash, kind, base, doc}) => ({hash, kind, base, text: doc.getValue()}));
  sessionStorage.setItem(location.pathname, JSON.stringify(drafts));
});
addEventListener('beforeunload', (event) => {
  if (unsavedDrafts().length) event.preventDefault();
});
addEventListener('keydown', (event) => {
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});
byId('start').addEventListener('click', () => inTurn(server.startGame));
onChange(renderTop);

server.stayPresent();
repeat(inTurn, 300);
// A reload chooses nothing, so nothing should stay painted.
actions.paint(null);
repeat(refreshGame, 700);
repeat(refreshPicture, 120);
