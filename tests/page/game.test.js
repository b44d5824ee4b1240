// A modder's whole walk: the page in a browser, the layer, and a Direct3D 11 game under DXVK.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {clickPixel, colourAt, editorText, keepAs, openTab, press, sees, typeAtEnd} from './browser.js';
import {places, startGame} from './game.js';
import {eventually, Folder} from './support.js';

const {ball, crate, hud} = places;

function becomes(tab, place, isRight) {
  return eventually(async () => {
    const colour = await colourAt(tab, ...place.pixel);
    assert.ok(isRight(colour), `${place.pixel} stays ${colour}`);
  });
}

const like = (wanted) => (colour) => colour.every((value, channel) => Math.abs(value - wanted[channel]) <= 2);
// Post-processing comes after these.
const isMagenta = ([red, green, blue]) => red > 180 && green < 80 && blue > 180;
const isBlue = ([red, green, blue]) => red < 80 && green < 80 && blue > 180;

async function choose(tab, {pixel, hash}) {
  await clickPixel(tab, ...pixel);
  await sees(tab, `#shader-${hash}[aria-selected=true]`, 'likeliest');
  await sees(tab, '#path', `${hash}.frag`);
}

/** Types a line before the last brace of main(), and applies it. Returns the line's number. */
async function addToMain(tab, line) {
  const number = (await editorText(tab)).split('\n').lastIndexOf('}') + 1;
  await tab.locator('.CodeMirror').evaluate(({CodeMirror: editor}, place) => {
    editor.focus();
    editor.setCursor(place - 1, 0);
  }, number);
  await tab.keyboard.insertText(`${line}\n`);
  await sees(tab, '#verdict', 'Not saved yet');
  await tab.keyboard.press('Control+s');
  return number;
}

async function stopCleanly(stop) {
  const {status, output} = await stop();
  assert.equal(status, 0, output);
  // DXVK and lavapipe agree on VK_KHR_maintenance11, which is newer than the validation layer.
  const errors = output.split(/^(?=Validation Error)/m).filter((text) => text.startsWith('Validation Error'));
  assert.deepEqual(errors.filter((text) => !text.includes('unknown VkStructureType (1000657000)')), []);
}

test('from a click on an object to a mod that outlasts the game', async (t) => {
  const folder = new Folder(t);
  const page = await folder.serve();
  let stop = startGame(folder);
  const tab = await openTab(t, page);
  await becomes(tab, hud, like(hud.colour));

  await choose(tab, ball);
  await becomes(tab, ball, isMagenta);
  const output = /\bout vec4 (\w+);/.exec(await editorText(tab))[1];
  await addToMain(tab, `${output} = vec4(0, 0, 1, 1);`);
  await sees(tab, '#verdict', 'Applied');
  await becomes(tab, ball, isBlue);
  await becomes(tab, crate, like(crate.colour));

  const line = await addToMain(tab, `${output} = mistake;`);
  await sees(tab, '#verdict', 'Refused');
  await sees(tab, '.diagnostic', `error at line ${line}`);
  await sees(tab, '.CodeMirror-code > div:has(.error-line)', `${output} = mistake;`);
  assert.equal(await tab.locator('.error-word').textContent(), 'mistake');
  await becomes(tab, ball, isBlue);
  await press(tab, 'Restore original');
  await becomes(tab, ball, like(ball.colour));

  await choose(tab, hud);
  await tab.keyboard.press('h');
  await sees(tab, '#verdict', 'Hidden');
  const isGone = (colour) => !like(hud.colour)(colour) && !isMagenta(colour) && colour.some(Boolean);
  await becomes(tab, hud, isGone);
  await keepAs(tab, 'No HUD');
  await sees(tab, '.mod', '1 shader');
  assert.ok(folder.has(`mods/No HUD/${hud.hash}.skip`));
  assert.deepEqual(folder.list('.marks'), ['address', 'lock']);

  await typeAtEnd(tab, '// unsaved');
  await stopCleanly(stop);
  await sees(tab, '#game', 'No game is running');
  // So that only the new game's picture can pass.
  await tab.locator('#picture').evaluate((canvas) => canvas.getContext('2d').reset());
  stop = startGame(folder);
  await becomes(tab, ball, like(ball.colour));
  assert.ok(isGone(await colourAt(tab, ...hud.pixel)));
  assert.ok((await editorText(tab)).endsWith('// unsaved'));

  await tab.getByRole('switch', {name: 'No HUD'}).click();
  await becomes(tab, hud, like(hud.colour));
  await stopCleanly(stop);
});
