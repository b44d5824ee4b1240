// The page's program without a browser: its files, its marks, and the command that it runs.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import {test} from 'node:test';
import {eventually, Folder, liveshader} from './support.js';

const HASH = '0123456789abcdef';
const FILE = `${HASH}.frag`;
const MARK = `.marks/${HASH}.skip`;

function run(...words) {
  return spawnSync(liveshader, words, {encoding: 'utf8'});
}

function isLocked(folder) {
  return spawnSync('flock', ['--nonblock', '--shared', folder.path('.marks/lock'), 'true']).status === 1;
}

test('a change must name the version that it replaces', async (t) => {
  const folder = new Folder(t);
  const page = await folder.serve();
  const put = (base, body) => page.send('PUT', 'file', {path: FILE, base}, {body});
  const first = (await put('none', 'first')).headers['file-version'];
  fs.chmodSync(folder.path(FILE), 0o640);
  const second = (await put(first, 'second')).headers['file-version'];
  assert.equal(fs.statSync(folder.path(FILE)).mode & 0o777, 0o640);
  folder.write(FILE, 'outside');
  for (const base of ['none', '', first, second]) {
    assert.equal((await put(base, 'third')).status, 409);
    assert.equal((await page.send('DELETE', 'file', {path: FILE, base})).status, 409);
  }
  const {text, headers} = await page.send('GET', 'file', {path: FILE});
  assert.equal(text, 'outside');
  assert.equal((await page.send('DELETE', 'file', {path: FILE, base: headers['file-version']})).status, 200);
  assert.deepEqual(folder.list(''), ['.marks', 'dump']);
});

test('keeping a file replaces a mod\'s own only when told to', async (t) => {
  const folder = new Folder(t, {[FILE]: 'new', [`mods/a/${FILE}`]: 'old'});
  const page = await folder.serve();
  assert.equal((await page.send('POST', 'keep', {path: FILE, mod: 'a'})).status, 409);
  assert.deepEqual([folder.read(FILE), folder.read(`mods/a/${FILE}`)], ['new', 'old']);
  assert.equal((await page.send('POST', 'keep', {path: FILE, mod: 'a', replace: 1})).status, 200);
  assert.deepEqual([folder.has(FILE), folder.read(`mods/a/${FILE}`)], [false, 'new']);
});

test('the listing has what the layer would take, and its reports', async (t) => {
  const kinds = {
    [FILE]: 'glsl', [`${HASH}.spv`]: 'binary', [`${HASH}.spvasm`]: 'assembly', [`${HASH}.paint`]: 'paint',
    [`mods/a/deep/${HASH}-no fog.asm`]: 'listing', [`mods/a/${HASH}-ps.txt`]: 'listing',
    [`mods/DISABLED_b/${HASH}.skip`]: 'skip',
  };
  const ignored = [`${HASH}-only in a mod.frag`, `mods/a/DISABLED old/${FILE}`, `dump/${FILE}`, '.status/broken.tsv'];
  const folder = new Folder(t, Object.fromEntries([...Object.keys(kinds), ...ignored].map((name) => [name, ''])));
  folder.write(`.status/${HASH}.tsv`, `refused\t${FILE}\t${HASH}\nerror\t3\t7\tSCL-2000\t${FILE}\ta "quoted" word\n`);
  const {files, mods, reports, truncated} = await (await folder.serve()).json('folder');
  assert.deepEqual(Object.fromEntries(files.map(({path, kind}) => [path, kind])), kinds);
  assert.deepEqual(mods.map(({name, enabled}) => [name, enabled]), [['a', true], ['b', false]]);
  const diagnostics = [{severity: 'error', line: 3, column: 7, id: 'SCL-2000', file: FILE, text: 'a "quoted" word'}];
  assert.deepEqual(reports, [{accepted: false, path: FILE, version: HASH, diagnostics}]);
  assert.equal(truncated, false);
});

test('a name that is not UTF-8 spoils no listing', async (t) => {
  const folder = new Folder(t, {'mods/a/notes.txt': ''});
  fs.writeFileSync(Buffer.from(folder.path(`mods/a/${HASH}-névoa.skip`), 'latin1'), '');
  assert.deepEqual((await (await folder.serve()).json('folder')).files.map(({kind}) => kind), ['skip']);
});

test('a listing that stops short says so', async (t) => {
  const folder = new Folder(t, {[`mods/${'deep/'.repeat(16)}${FILE}`]: ''});
  assert.equal((await (await folder.serve()).json('folder')).truncated, true);
});

test('with no game, a question about it is refused as such', async (t) => {
  const page = await new Folder(t).serve();
  assert.equal((await page.send('GET', 'game')).status, 503);
  assert.equal((await page.send('GET', 'picture')).status, 503);
  assert.equal((await page.send('POST', 'pick', {x: 1, y: 2})).status, 503);
  for (const x of ['', '-1', '1.5', '4294967297']) {
    assert.equal((await page.send('POST', 'pick', {x, y: 2})).status, 400, x);
  }
  assert.equal((await page.send('POST', 'start')).status, 400);
});

test('marks go when the browser does, and when the program does', async (t) => {
  const folder = new Folder(t, {[MARK]: ''});
  const page = await folder.serve();
  assert.ok(isLocked(folder));
  assert.ok(!folder.has(MARK), 'one left by a crash is cleared');
  const tab = await page.visit();
  await page.send('PUT', 'file', {path: MARK, base: 'none'});
  assert.ok(folder.has(MARK));
  tab.destroy();
  await eventually(() => assert.ok(!folder.has(MARK)));
  await page.visit();
  await page.send('PUT', 'file', {path: MARK, base: 'none'});
  assert.equal(await page.stop('SIGINT'), 0);
  assert.deepEqual(folder.list('.marks'), ['lock']);
  assert.ok(!isLocked(folder));
});

test('the game does not keep the lock of a page that was killed', async (t) => {
  const folder = new Folder(t);
  const page = await folder.serve('sh', '-c', 'echo $$ >"$0/../pid"; exec sleep 600', folder.root);
  const game = await eventually(() => Number(/^\d+(?=\n)/.exec(folder.read('../pid'))[0]));
  await page.stop('SIGKILL');
  const locked = isLocked(folder);
  process.kill(game);
  assert.ok(!locked);
});

test('a second page on one folder points to the first', async (t) => {
  const folder = new Folder(t);
  const page = await folder.serve();
  folder.write(MARK, '');
  const {status, stderr} = run(`--edit=${folder.root}`, '--page');
  assert.equal(status, 1);
  assert.ok(stderr.includes(`already being served, at ${page.address}`), stderr);
  assert.ok(folder.has(MARK));
});

test('the command runs under the layer, and its status is passed on', (t) => {
  const {root} = new Folder(t);
  const script = 'echo "on $LIVESHADER_OVERRIDE_DIR"; exit 7';
  const {status, stdout} = run(`--edit=${root}`, '--page', '--', 'sh', '-c', script);
  assert.equal(status, 7);
  assert.ok(stdout.includes(`on ${root}\n`), stdout);
  assert.equal(run(`--edit=${root}`, '--page', '--', `${root}/missing`).status, 127);
});

test('a signal reaches the command', async (t) => {
  const page = await new Folder(t).serve('sleep', '600');
  assert.equal(await page.stop('SIGTERM'), 128 + 15);
});

test('an open page outlasts the command, and can start it again', async (t) => {
  const folder = new Folder(t);
  const script = 'cd "$0/.."; echo >>runs; until [ -e stop ]; do sleep 0.05; done';
  const page = await folder.serve('sh', '-c', script, folder.root);
  const tab = await page.visit();
  assert.equal((await page.send('POST', 'start')).status, 200, 'while it runs, this does nothing');
  assert.equal((await page.json('folder')).can_start, false);
  folder.write('../stop', '');
  await eventually(async () => assert.ok((await page.json('folder')).can_start));
  assert.equal((await page.send('POST', 'start')).status, 200);
  tab.destroy();
  assert.deepEqual(await page.exit, [0, null]);
  assert.equal(folder.read('../runs'), '\n\n');
});

test('a faulty command line is explained', (t) => {
  const {root} = new Folder(t);
  for (const [words, fault] of [
    [['--page'], 'needs --edit=DIR'],
    [[`--edit=${root}`, '--page', '--drawn'], 'cannot be combined'],
    [[`--edit=${root}`, '--page', `--dump-dir=${root}`], 'takes all its folders from --edit'],
  ]) {
    const {status, stderr} = run(...words);
    assert.equal(status, 2);
    assert.ok(stderr.includes(fault), stderr);
  }
});
