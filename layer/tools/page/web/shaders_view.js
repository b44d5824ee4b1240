// The list of shaders: those drawn, those at the picked place, or those changed.
import {changesOf, choose} from './actions.js';
import {byId, make, makeTab, onRowClick, plural, setRows, setText} from './dom.js';
import {effectOf} from './overrides.js';
import {hasUnsavedText, onChange, readableName, shaderOf, state} from './state.js';

/** @import {Shader} from './server.js' */

const list = byId('shader-list');
const filter = /** @type {HTMLInputElement} */ (byId('filter'));

/** @type {Record<string, {title: string, empty: string, shaders: () => Shader[]}>} */
const SCOPES = {
  drawn: {
    title: 'Drawn',
    empty: 'The shaders of the game’s last frame appear here.',
    shaders: () => state.drawn,
  },
  picked: {
    title: 'Picked',
    empty: 'Click something in the picture to list the shaders that drew there.',
    shaders: () => state.picked?.shaders ?? [],
  },
  changed: {
    title: 'Changed',
    empty: 'No shader is edited or hidden.',
    shaders: () => [...new Set([...state.overrides.keys(), ...state.drafts.map(({hash}) => hash)])]
      .filter((hash) => changesOf(hash).length || hasUnsavedText(hash)).sort().map(shaderOf),
  },
};

let scope = 'drawn';
let lastPick = state.picked;

/** @param {Shader} shader */
function tagsOf(shader) {
  const [winner] = changesOf(shader.hash);
  const isRefused = state.folder.reports.some(({path, accepted}) => !accepted && path === winner?.path);
  return [
    shader.likeliest && 'likeliest',
    shader.full_screen && 'full screen',
    shader.other_shape && 'other view',
    shader.untested && 'untested',
    winner && (isRefused ? 'refused' : effectOf(winner)),
    hasUnsavedText(shader.hash) && 'unsaved',
  ].filter((tag) => typeof tag === 'string');
}

/** @param {Shader} shader */
function useOf({stage, draws, width, height, depth_only: isDepthOnly}) {
  if (draws === undefined) return 'not drawn';
  if (stage === 'comp') return plural(draws, 'dispatch', 'dispatches');
  return `${plural(draws, 'draw')} · ${width}×${height}${isDepthOnly ? ' depth' : ''}`;
}

function listed() {
  const words = filter.value.toLowerCase().split(/\s+/);
  return SCOPES[scope].shaders().filter((shader) => {
    const text = [shader.hash, shader.stage, shader.name, useOf(shader), ...tagsOf(shader)].join(' ');
    return words.every((word) => text.toLowerCase().replace('×', 'x').includes(word.replace('×', 'x')));
  });
}

/** @param {Shader} shader */
function makeRow(shader) {
  const {hash, stage} = shader;
  const name = readableName(shader);
  const attributes = {
    'id': `shader-${hash}`, 'class': 'shader', 'data-key': hash, 'role': 'option',
    'title': `${hash} ${shader.name}`.trim(), 'aria-selected': `${hash === state.chosen?.hash}`,
  };
  return make('div', attributes,
    make('span', {'class': 'stage', 'data-stage': stage}, stage),
    make('span', {class: name ? 'clipped' : 'hash'}, name || hash),
    ...tagsOf(shader).map((tag) => make('span', {class: `tag ${tag}`}, tag)),
    make('span', {class: 'clipped use'}, useOf(shader)));
}

function showChosen() {
  list.querySelector('[aria-selected="true"]')?.scrollIntoView({block: 'nearest'});
}

function emptyText() {
  if (SCOPES[scope].shaders().length) return 'No shader matches the filter.';
  return scope === 'picked' && state.picked ? 'No shader drew at that place.' : SCOPES[scope].empty;
}

function render() {
  const isNewPick = state.picked !== lastPick;
  if (isNewPick) [scope, lastPick, filter.value] = ['picked', state.picked, ''];
  setRows(byId('scopes'), Object.entries(SCOPES).map(([key, {title, shaders}]) =>
    makeTab(key, key === scope, title, make('span', {class: 'count'}, `${shaders().length || ''}`))));
  const shaders = listed();
  setRows(list, shaders.map(makeRow));
  list.setAttribute('aria-activedescendant', state.chosen ? `shader-${state.chosen.hash}` : '');
  byId('no-shaders').hidden = shaders.length > 0;
  setText(byId('no-shaders'), emptyText());
  if (isNewPick) showChosen();
}

/** @param {1 | -1} direction */
export function step(direction) {
  const shaders = listed();
  const place = shaders.findIndex(({hash}) => hash === state.chosen?.hash);
  const next = place < 0 ? shaders.at(direction > 0 ? 0 : -1) : shaders[place + direction];
  if (!next) return;
  choose(next);
  showChosen();
}

onRowClick(list, (key) => choose(listed().find(({hash}) => hash === key) ?? null));
onRowClick(byId('scopes'), (key) => {
  scope = key;
  render();
  showChosen();
});
filter.addEventListener('input', render);
onChange(render);
