// Who is refused, and which files no request reaches.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import {test} from 'node:test';
import {answerTo, Folder} from './support.js';

const HASH = '0123456789abcdef';
const FILE = `${HASH}.frag`;
const SECRET = 'not for the page';

/** A write that succeeds unless the sender is refused. */
function write(page, name, headers) {
  return page.send('PUT', name, {path: FILE, base: 'none'}, {body: 'text', headers});
}

/** Every request that takes a path must refuse it. */
async function assertUnreachable(page, path) {
  // With the right version, only the path can be the reason.
  const {headers} = await page.send('GET', 'file', {path: `${'f'.repeat(16)}.frag`});
  const requests = [['GET', 'file'], ['GET', 'check'], ['PUT', 'file'], ['DELETE', 'file'], ['POST', 'keep']];
  for (const base of ['none', headers['file-version']]) {
    for (const [method, name] of requests) {
      const {status, text} = await page.send(method, name, {path, base, mod: 'new'});
      assert.equal(status, 403, `${method} ${name} ${path}: ${text}`);
    }
  }
}

function folderWithSecrets(t, ...names) {
  return new Folder(t, Object.fromEntries([`${'f'.repeat(16)}.frag`, ...names].map((name) => [name, SECRET])));
}

test('it listens on loopback alone', async (t) => {
  const page = await new Folder(t).serve();
  const descriptors = `/proc/${page.process.pid}/fd`;
  const own = fs.readdirSync(descriptors).map((name) => fs.readlinkSync(`${descriptors}/${name}`));
  const listening = ['tcp', 'tcp6'].map((name) => `/proc/net/${name}`).filter(fs.existsSync)
    .flatMap((table) => fs.readFileSync(table, 'utf8').split('\n').map((row) => row.trim().split(/\s+/)))
    .filter((row) => own.includes(`socket:[${row[9]}]`)).map((row) => row[1].split(':')[0]);
  assert.deepEqual(listening, ['0100007F']);
});

test('each run has a token of its own, which only its user can read', async (t) => {
  const folder = new Folder(t);
  const [one, other] = [await folder.serve(), await new Folder(t).serve()];
  assert.match(one.address.pathname, /^\/[0-9a-f]{32}\/$/);
  assert.notEqual(one.address.pathname, other.address.pathname);
  assert.equal(folder.read('.marks/address'), `${one.address}\n`);
  assert.equal(fs.statSync(folder.path('.marks/address')).mode & 0o077, 0);
});

test('a wrong token is refused', async (t) => {
  const folder = new Folder(t);
  const page = await folder.serve();
  const token = page.address.pathname.slice(1, -1);
  const changed = (at) => token.slice(0, at) + (token[at] === '0' ? '1' : '0') + token.slice(at + 1);
  for (const start of ['/', '//', `/${changed(0)}/`, `/${changed(31)}/`, `/${token.slice(1)}/`, `/${token}0`]) {
    assert.equal((await write(page, `${start}file`)).status, 403, start);
    for (const name of ['', 'main.js', 'folder', 'presence']) {
      assert.equal((await page.send('GET', start + name)).status, 403, start + name);
    }
  }
  assert.ok(!folder.has(FILE));
  assert.equal((await write(page, `/${token}/file`)).status, 200);
});

test('a foreign origin is refused, even with the token', async (t) => {
  const folder = new Folder(t);
  const page = await folder.serve();
  const {origin, host} = page.address;
  for (const foreign of ['http://game.invalid', 'null', '', 'http://127.0.0.1', `${origin}0`, `file://${host}`]) {
    assert.equal((await write(page, 'file', {Origin: foreign})).status, 403, foreign);
    assert.equal((await page.send('GET', 'folder', {}, {headers: {Origin: foreign}})).status, 403, foreign);
  }
  assert.ok(!folder.has(FILE));
  assert.equal((await write(page, 'file', {Origin: origin})).status, 200);
});

test('a foreign Host header is refused, even with the token', async (t) => {
  const folder = new Folder(t);
  const page = await folder.serve();
  const {port} = page.address;
  for (const foreign of [`game.invalid:${port}`, `localhost.invalid:${port}`, '127.0.0.1', `127.0.0.1:${port}0`]) {
    assert.equal((await write(page, 'file', {Host: foreign, Origin: `http://${foreign}`})).status, 403, foreign);
  }
  const bare = page.open('GET', 'folder');
  bare.removeHeader('Host');
  assert.equal((await answerTo(bare.end())).status, 403);
  assert.ok(!folder.has(FILE));
  assert.equal((await write(page, 'file', {Host: `localhost:${port}`})).status, 200);
});

test('a request past the limit is refused before its body is sent', async (t) => {
  const folder = new Folder(t);
  const page = await folder.serve();
  const limit = 16 << 20;
  for (const [headers, status] of [[{'Content-Length': limit + 1}, 413], [{'Transfer-Encoding': 'chunked'}, 411]]) {
    const request = page.open('PUT', `file?path=${FILE}&base=none`, headers);
    request.flushHeaders();
    assert.equal((await answerTo(request)).status, status);
  }
  assert.ok(!folder.has(FILE));
  assert.equal((await page.send('PUT', 'file', {path: FILE, base: 'none'}, {body: Buffer.alloc(limit)})).status, 200);
  assert.equal(fs.statSync(folder.path(FILE)).size, limit);
  fs.appendFileSync(folder.path(FILE), '!');
  assert.equal((await page.send('GET', 'file', {path: FILE})).status, 413);
});

test('a path out of the folder is refused', async (t) => {
  const folder = folderWithSecrets(t, `../${FILE}`, 'mods/a/notes.txt', 'dump/index.tsv');
  const page = await folder.serve();
  for (const path of [`../${FILE}`, folder.path(`../${FILE}`), `mods/../../${FILE}`, `mods/a/../../../${FILE}`,
    `dump/../../${FILE}`, `.marks/../../${FILE}`, `mods//${FILE}`, `./${FILE}`, `/${FILE}`, `${FILE}\0.txt`, '']) {
    await assertUnreachable(page, path);
  }
  assert.equal((await page.send('GET', 'originals', {hash: '../../0123456789'})).status, 400);
  assert.equal(folder.read(`../${FILE}`), SECRET);
});

test('files that are not shaders are out of reach', async (t) => {
  const others = ['notes.txt', `${FILE}.bak`, '.git/config', `other/${FILE}`, `mods/${FILE}`, 'mods/a/run.sh',
    `mods/a/.git/${FILE}`, `dump/deeper/${FILE}`, `.status/${HASH}.tsv`];
  const folder = folderWithSecrets(t, ...others);
  const page = await folder.serve();
  for (const path of [...others, '.marks/address', '.marks/lock', `.marks/${FILE}`]) {
    await assertUnreachable(page, path);
  }
  for (const path of others) assert.equal(folder.read(path), SECRET);
  assert.equal((await page.json('folder')).files.length, 1);
});

test('no link is followed, and no pipe is waited for', async (t) => {
  const folder = folderWithSecrets(t, `../outside/${FILE}`, 'mods/a/notes.txt');
  const outside = folder.path('../outside');
  fs.symlinkSync(`${outside}/${FILE}`, folder.path(FILE));
  for (const name of ['mods/linked', 'mods/a/inner', 'dump']) fs.symlinkSync(outside, folder.path(name));
  execFileSync('mkfifo', [folder.path(`${HASH}.vert`)]);
  const page = await folder.serve();
  for (const path of [FILE, `mods/linked/${FILE}`, `mods/a/inner/${FILE}`, `dump/${FILE}`, `${HASH}.vert`]) {
    await assertUnreachable(page, path);
  }
  assert.equal((await page.send('POST', 'keep', {path: `${'f'.repeat(16)}.frag`, mod: 'linked'})).status, 403);
  assert.deepEqual(await page.json('originals', {hash: HASH}), []);
  assert.ok((await page.json('folder')).files.every(({path}) => !path.startsWith('mods/')));
  assert.deepEqual(folder.list('../outside'), [FILE]);
  assert.equal(folder.read(`../outside/${FILE}`), SECRET);
});

test('mods behind a link are not renamed', async (t) => {
  const folder = folderWithSecrets(t, '../outside/a/notes.txt');
  fs.symlinkSync(folder.path('../outside'), folder.path('mods'));
  assert.equal((await (await folder.serve()).send('POST', 'toggle', {mod: 'a'})).status, 403);
  assert.deepEqual(folder.list('../outside'), ['a']);
});

test('an include reaches only its own mod', async (t) => {
  const shader = (name) => `#version 450\n#include "${name}"\nvoid main() {}\n`;
  const folder = new Folder(t, {'../outside.h': '', 'mods/b/other.h': '', 'mods/a/own.h': ''});
  fs.symlinkSync(folder.path('../outside.h'), folder.path('mods/a/link.h'));
  const page = await folder.serve();
  for (const name of ['own.h', '../b/other.h', '../../../outside.h', folder.path('../outside.h'), 'link.h']) {
    folder.write(`mods/a/${FILE}`, shader(name));
    assert.equal((await page.json('check', {path: `mods/a/${FILE}`})).accepted, name === 'own.h', name);
  }
});

test('the dump is read but never changed', async (t) => {
  const path = `dump/${FILE}`;
  const folder = new Folder(t, {[path]: 'original'});
  const page = await folder.serve();
  const {text, headers} = await page.send('GET', 'file', {path});
  assert.equal(text, 'original');
  for (const [method, name] of [['PUT', 'file'], ['DELETE', 'file'], ['POST', 'keep']]) {
    assert.equal((await page.send(method, name, {path, base: headers['file-version'], mod: 'a'})).status, 403);
  }
  assert.equal(folder.read(path), 'original');
});

test('a mod gets a plain name', async (t) => {
  const folder = new Folder(t, {[FILE]: 'text'});
  const page = await folder.serve();
  for (const mod of ['', '.', '..', '../out', 'a/b', 'a\\b', '.git', 'two\nlines', 'disabled one', 'x'.repeat(201)]) {
    const {status, text} = await page.send('POST', 'keep', {path: FILE, mod});
    assert.equal(status, 400, mod);
    assert.match(text, /^a mod's name can/);
  }
  assert.ok(!folder.has('mods'));
  assert.equal((await page.send('POST', 'keep', {path: FILE, mod: 'Névoa & 50% $(fog)'})).status, 200);
  assert.equal(folder.read(`mods/Névoa & 50% $(fog)/${FILE}`), 'text');
});

test('only the page\'s own files are served, under a policy that lets them reach nothing else', async (t) => {
  const page = await new Folder(t).serve();
  // This leads out of the page's folder and back to a file that is there.
  for (const name of ['../page/main.js', '%2e%2e/page/main.js', 'codemirror/../main.js', './main.js']) {
    assert.equal((await page.send('GET', name)).status, 403, name);
  }
  assert.equal((await page.send('POST', 'main.js')).status, 404);
  const {status, headers} = await page.send('GET', '');
  assert.equal(status, 200);
  assert.match(headers['content-security-policy'], /default-src 'self'.*frame-ancestors 'none'/);
  assert.equal(headers['x-content-type-options'], 'nosniff');
});

test('a request that changes something cannot be a GET', async (t) => {
  const folder = new Folder(t, {[FILE]: '', [`mods/a/${FILE}`]: ''});
  const page = await folder.serve();
  for (const name of ['keep', 'toggle', 'start']) {
    assert.equal((await page.send('GET', name, {path: FILE, mod: 'a', replace: 1})).status, 404);
  }
  assert.ok(folder.has(FILE) && folder.has('mods/a'));
});
