// The page in a browser, on real files. The three requests to the game get fixed answers.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import {test} from 'node:test';
import {clickPixel, colourAt, editorText, keepAs, openTab, press, sees, typeAtEnd} from './browser.js';
import {eventually, Folder} from './support.js';

const [MESH, WATER, HUD, BLOOM] = ['a', 'b', 'c', 'd'].map((digit) => digit.repeat(16));
const FILE = `${WATER}.frag`;
const CODE = '#version 450\nlayout(location = 0) out vec4 colour;\nvoid main() { colour = vec4(1); }\n';

function shader(hash, stage, name, more) {
  return {hash, stage, name, draws: 2, width: 40, height: 20, ...more};
}

async function start(t, files = {}, name = 'water') {
  const folder = new Folder(t, {
    [`dump/${FILE}`]: CODE, [`dump/${WATER}.asm`]: 'ps_5_0\nret\n', [`dump/${HUD}.frag`]: `${CODE}// HUD\n`, ...files,
  });
  const drawn = [shader(MESH, 'vert', `vs.${'1'.repeat(32)}`), shader(WATER, 'frag', name), shader(HUD, 'frag', 'hud'),
    shader(BLOOM, 'frag', 'bloom')];
  const game = {isRunning: true, picks: []};
  const answers = {
    game: () => ({json: {game: {program: name, process: 1, width: 40, height: 20}, drawn}}),
    picture: () => ({headers: {'Picture-Width': '40'}, body: Buffer.alloc(40 * 20 * 3, Buffer.from([10, 20, 30]))}),
    pick: (query) => {
      game.picks.push(query.toString());
      return {json: [drawn[0], {...drawn[1], likeliest: true}, {...drawn[3], full_screen: true}]};
    },
  };
  const page = await folder.serve();
  const tab = await openTab(t, page, (fresh) => fresh.route(/\/(game|picture|pick)\?/, (route) => {
    const {pathname, searchParams} = new URL(route.request().url());
    return game.isRunning ? route.fulfill(answers[pathname.split('/').at(-1)](searchParams)) : route.continue();
  }));
  await sees(tab, '.shader', 'bloom');
  return {folder, page, tab, game};
}

async function startOnWater(t, files) {
  const all = await start(t, files);
  await all.tab.locator(`#shader-${WATER}`).click();
  await all.tab.locator('.CodeMirror').waitFor();
  return all;
}

function marksBecome(folder, ...names) {
  return eventually(() => assert.deepEqual(folder.list('.marks'), [...names, 'address', 'lock'].sort()));
}

function fileBecomes(folder, name, text) {
  return eventually(() => assert.equal(folder.read(name), text));
}

function editorBecomes(tab, text) {
  return eventually(async () => assert.equal(await editorText(tab), text));
}

test('a click asks about its pixel, and chooses the likeliest shader', async (t) => {
  const {folder, tab, game} = await start(t);
  await clickPixel(tab, 31, 7);
  await sees(tab, '#shader-title', 'water');
  await sees(tab, `#shader-${MESH}`, MESH);
  assert.deepEqual(game.picks, ['x=31&y=7']);
  assert.deepEqual(await colourAt(tab, 39, 19), [10, 20, 30]);
  assert.deepEqual(await tab.locator('.shader .tag').allTextContents(), ['likeliest', 'full screen']);
  await marksBecome(folder, `${WATER}.paint`);
  await editorBecomes(tab, CODE);
});

test('keys step, paint, hide and filter, and the marks go with the tab', async (t) => {
  const {folder, tab} = await start(t);
  for (const [keys, ...marks] of [
    ['ArrowDown ArrowDown', `${WATER}.paint`],
    ['ArrowDown', `${HUD}.paint`],
    ['h', `${HUD}.skip`],
    ['ArrowUp', `${WATER}.paint`, `${HUD}.skip`],
    ['p', `${HUD}.skip`],
    ['/ o o ArrowDown', `${BLOOM}.paint`, `${HUD}.skip`],
    ['h', `${BLOOM}.skip`, `${HUD}.skip`],
    ['h p', `${BLOOM}.paint`, `${HUD}.skip`],
    ['Escape', `${HUD}.skip`],
  ]) {
    for (const key of keys.split(' ')) await tab.keyboard.press(key);
    await marksBecome(folder, ...marks);
  }
  assert.equal(await tab.locator('.shader').count(), 1);
  await tab.close();
  await marksBecome(folder);
});

test('an edit is saved beside the dump, and the original comes back, with a way to undo that', async (t) => {
  const {folder, tab} = await startOnWater(t);
  await typeAtEnd(tab, '// h p /');
  await marksBecome(folder);
  await tab.keyboard.press('Control+s');
  await fileBecomes(folder, FILE, `${CODE}// h p /`);
  await press(tab, 'Restore original');
  await editorBecomes(tab, CODE);
  assert.ok(!folder.has(FILE));
  await press(tab, 'Undo');
  await editorBecomes(tab, `${CODE}// h p /`);
  assert.equal(folder.read(FILE), `${CODE}// h p /`);
  await tab.getByRole('tab', {name: 'DXBC listing'}).click();
  await editorBecomes(tab, 'ps_5_0\nret\n');
  await typeAtEnd(tab, 'ret\n');
  await tab.keyboard.press('Control+f');
  await tab.keyboard.type('ps_5\n');
  await sees(tab, '.cm-searching', 'ps_5');
  await press(tab, 'Apply');
  await fileBecomes(folder, `${WATER}.asm`, 'ps_5_0\nret\nret\n');
});

test('an outside change is followed, and never overwritten unasked', async (t) => {
  const {folder, tab} = await startOnWater(t);
  folder.write(FILE, '// one\n');
  await editorBecomes(tab, '// one\n');
  await typeAtEnd(tab, '// mine');
  folder.write(FILE, '// two\n');
  await tab.keyboard.press('Control+s');
  await sees(tab, '#conflict', 'changed on disk');
  assert.deepEqual([folder.read(FILE), await editorText(tab)], ['// two\n', '// one\n// mine']);
  await press(tab, 'Load the file');
  await editorBecomes(tab, '// two\n');
  await typeAtEnd(tab, '// mine');
  folder.write(FILE, '// three\n');
  await press(tab, 'Save mine');
  await fileBecomes(folder, FILE, '// two\n// mine');
  fs.rmSync(folder.path(FILE));
  await editorBecomes(tab, CODE);
});

test('unsaved text outlasts another choice, the game and a reload', async (t) => {
  const {folder, page, tab, game} = await startOnWater(t);
  await typeAtEnd(tab, 'mistake;');
  await tab.locator(`#shader-${HUD}`).click();
  await editorBecomes(tab, `${CODE}// HUD\n`);
  game.isRunning = false;
  await sees(tab, '#game', 'No game is running');
  tab.on('dialog', (dialog) => dialog.accept());
  await marksBecome(folder, `${HUD}.paint`);
  await tab.reload();
  await marksBecome(folder);
  await tab.getByRole('tab', {name: 'Changed'}).click();
  await tab.locator('.shader', {hasText: 'unsaved'}).click();
  await editorBecomes(tab, `${CODE}mistake;`);
  assert.ok(!folder.has(FILE));

  // With no game to report, the compiler does.
  await tab.keyboard.press('Control+s');
  await sees(tab, '.diagnostic', /error at line 4.*mistake.*SCL-\d+/);
  await sees(tab, '.CodeMirror-code > div:has(.error-line)', 'mistake;');
  await page.stop();
  await sees(tab, '#game', 'has stopped serving');
  assert.equal(await editorText(tab), `${CODE}mistake;`);
});

test('a file keeps its line endings, and one that is not UTF-8 is left alone', async (t) => {
  const {folder, tab} = await startOnWater(t, {[FILE]: '// one\r\n'});
  await typeAtEnd(tab, '// é\n');
  await tab.keyboard.press('Control+s');
  await fileBecomes(folder, FILE, '// one\r\n// é\r\n');
  folder.write(FILE, Buffer.from('// é\n', 'latin1'));
  await sees(tab, '#verdict', 'not UTF-8');
  assert.ok(await tab.locator('#apply').isDisabled());
});

test('changes are kept as a mod, which has a switch, and is edited in place', async (t) => {
  const {folder, tab} = await startOnWater(t, {[FILE]: '// new\n', [`mods/Calm/${FILE}`]: '// old\n'});
  await tab.locator(`#shader-${HUD}`).click();
  await press(tab, 'Hide');
  await tab.locator(`#shader-${WATER}`).click();
  await marksBecome(folder, `${WATER}.paint`, `${HUD}.skip`);
  await eventually(async () => assert.equal(await tab.locator('#paint').getAttribute('aria-pressed'), 'true'));
  await keepAs(tab, 'a/b');
  await sees(tab, '#keep-fault', 'cannot hold a slash');
  await press(tab, 'Cancel');
  await keepAs(tab, 'Calm');
  await press(tab, 'Replace');
  await sees(tab, '.mod', '2 shaders');
  assert.deepEqual(folder.list('mods/Calm'), [FILE, `${HUD}.skip`]);
  await sees(tab, '#path', `mods/Calm/${FILE}`);
  await typeAtEnd(tab, '// more');
  await tab.keyboard.press('Control+s');
  await fileBecomes(folder, `mods/Calm/${FILE}`, '// new\n// more');

  await press(tab, 'Restore original');
  await sees(tab, '#question', `deletes mods/Calm/${FILE}`);
  await press(tab, 'Cancel');
  await tab.getByRole('switch', {name: 'Calm', checked: true}).click();
  await editorBecomes(tab, CODE);
  await tab.getByRole('switch', {name: 'Calm', checked: false}).click();
  await editorBecomes(tab, '// new\n// more');
});

test('keeping an edit where another mod wins gives a warning', async (t) => {
  const {tab} = await start(t, {[FILE]: '// mine\n', [`mods/Zebra/${FILE}`]: '// theirs\n'});
  await keepAs(tab, 'Calm');
  await sees(tab, '.notice', 'The mod Zebra changes the same shader and wins');
});

test('a 3Dmigoto listing is found through the index, and files are ranked as the layer ranks them', async (t) => {
  const [migoto, module] = ['e', 'f'].map((digit) => digit.repeat(16));
  const row = [module, 'fragment', 'DXBC', 1, '-', '-', '-', '-', WATER, migoto].join('\t');
  const {folder, tab} = await startOnWater(t, {
    'dump/index.tsv': `heading\n${row}\n`, [`mods/b/${migoto}-ps.txt`]: '// b\n', [`mods/a/${FILE}`]: '// a\n',
  });
  await editorBecomes(tab, '// b\n');
  for (const winner of [`mods/a/${module}.frag`, FILE]) {
    folder.write(winner, `// ${winner}\n`);
    await editorBecomes(tab, `// ${winner}\n`);
  }
});

test('text from a game or a mod stays text', async (t) => {
  const markup = '<b id=planted>"&amp;\'';
  const path = `mods/${markup}/${WATER}-${markup}.frag`;
  const {folder, page, tab} = await start(t, {[path]: `// ${markup}\n`}, markup);
  const version = (await page.send('GET', 'file', {path})).headers['file-version'];
  folder.write(`.status/${WATER}.tsv`, `refused\t${path}\t${version}\nerror\t1\t1\t${markup}\t${path}\t${markup}\n`);
  await tab.locator(`#shader-${WATER}`).click();
  const places = ['#game', '.shader', '#shader-title', '.mod', '#path', '.CodeMirror-line', '.remark', '.diagnostic'];
  for (const place of places) await sees(tab, place, markup);
  await press(tab, 'Keep as a mod');
  await sees(tab, '#keep-items', markup);
  await press(tab, 'Cancel');
  await press(tab, 'Restore original');
  await sees(tab, '#question', markup);
  assert.equal(await tab.locator('#planted').count(), 0);
});
