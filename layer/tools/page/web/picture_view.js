// The game's picture, and clicks on it.
import {pickAt} from './actions.js';
import {byId, setText} from './dom.js';
import {messageOf} from './notices.js';
import * as server from './server.js';
import {onChange, state} from './state.js';

const WAITING = 'Waiting for a game on this folder.';

const canvas = /** @type {HTMLCanvasElement} */ (byId('picture'));
const frame = byId('frame');
/** Why the last picture could not be had. */
let fault = '';

/** @param {Awaited<ReturnType<server.readPicture>>} picture */
function draw({width, height, rgb}) {
  const image = new ImageData(width, height);
  const rgba = image.data.fill(255);
  for (let from = 0, to = 0; from < rgb.length; from += 3, to += 4) {
    rgba[to] = rgb[from];
    rgba[to + 1] = rgb[from + 1];
    rgba[to + 2] = rgb[from + 2];
  }
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  frame.style.setProperty('--ratio', `${width / height}`);
  frame.hidden = false;
}

function absence() {
  if (state.folderFault) return messageOf(state.folderFault);
  if (state.game) return fault;
  if (state.folder.can_start) return 'The game has ended. Your edits and unsaved text are still here.';
  return WAITING;
}

/** @param {string} word */
function quoteForShell(word) {
  return /^[\w/.+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function render() {
  const text = state.folder.path ? absence() : '';
  setText(byId('absence'), text);
  setText(byId('start-hint'), `liveshader --edit=${quoteForShell(state.folder.path)} -- COMMAND`);
  byId('start-hint').hidden = text !== WAITING;
  byId('no-picture').hidden = !text;
  byId('screen').classList.toggle('stale', text !== '');
  const crosshair = byId('crosshair');
  crosshair.hidden = !state.picked;
  if (state.picked) {
    crosshair.style.left = `${100 * (state.picked.x + 0.5) / canvas.width}%`;
    crosshair.style.top = `${100 * (state.picked.y + 0.5) / canvas.height}%`;
  }
}

export async function refreshPicture() {
  if (!state.game) return;
  try {
    draw(await server.readPicture());
    fault = '';
  } catch (refusal) {
    fault = messageOf(refusal);
  }
  render();
}

canvas.addEventListener('click', async ({clientX, clientY}) => {
  const box = canvas.getBoundingClientRect();
  /** @type {(share: number, size: number) => number} */
  const pixel = (share, size) => Math.max(0, Math.min(size - 1, Math.floor(share * size)));
  frame.classList.add('picking');
  byId('shader-list').focus();
  await pickAt(
    pixel((clientX - box.left) / box.width, canvas.width),
    pixel((clientY - box.top) / box.height, canvas.height));
  frame.classList.remove('picking');
});

onChange(render);
