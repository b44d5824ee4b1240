// Runs `liveshader --page` on a scratch folder, and talks to it.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import {createInterface} from 'node:readline';
import {setTimeout as sleep} from 'node:timers/promises';

export const liveshader = path.join(process.env.BUILD_DIR, 'bin/liveshader');

/** In milliseconds. It only keeps a failure from hanging. */
export const PATIENCE = Number(process.env.PATIENCE ?? 90) * 1000;

/** Repeats a check until it no longer throws. */
export async function eventually(check) {
  for (const start = Date.now(); ; await sleep(50)) {
    try {
      return await check();
    } catch (fault) {
      if (Date.now() - start > PATIENCE) throw fault;
    }
  }
}

/** An edit folder, inside a scratch folder of its own, so that '..' is somewhere harmless. */
export class Folder {
  constructor(test, files = {}) {
    this.scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'liveshader-page-'));
    this.root = path.join(this.scratch, 'edit');
    this.pages = [];
    this.games = [];
    fs.mkdirSync(this.root);
    for (const [name, bytes] of Object.entries(files)) this.write(name, bytes);
    test.after(async () => {
      await Promise.all(this.games.map((stop) => stop()));
      const statuses = await Promise.all(this.pages.filter((page) => !page.wasStopped).map((page) => page.stop()));
      fs.rmSync(this.scratch, {recursive: true});
      assert.ok(statuses.every((status) => status === 0), `the page's program ended with ${statuses}`);
    });
  }

  path(name) {
    return path.join(this.root, name);
  }

  write(name, bytes) {
    fs.mkdirSync(path.dirname(this.path(name)), {recursive: true});
    fs.writeFileSync(`${this.scratch}/draft`, bytes);
    fs.renameSync(`${this.scratch}/draft`, this.path(name));
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  has(name) {
    return fs.existsSync(this.path(name));
  }

  list(name) {
    return fs.readdirSync(this.path(name)).sort();
  }

  async serve(...command) {
    const page = new Page(spawn(liveshader, [`--edit=${this.root}`, '--page', '--', ...command],
      {stdio: ['ignore', 'pipe', 'inherit']}));
    this.pages.push(page);
    for await (const line of createInterface(page.process.stdout)) {
      const found = /^liveshader: the page is at (\S+)$/.exec(line);
      if (found) return Object.assign(page, {address: new URL(found[1])});
    }
    assert.fail('no address was printed');
  }
}

class Page {
  constructor(process) {
    this.process = process;
    this.exit = once(process, 'exit');
  }

  /** Returns the exit status. */
  async stop(signal = 'SIGTERM') {
    this.wasStopped = true;
    this.process.kill(signal);
    return (await this.exit)[0];
  }

  /** Sends the target as it is, with none of a browser's tidying. */
  open(method, target, headers = {}) {
    const {hostname, port, pathname} = this.address;
    const whole = target.startsWith('/') ? target : pathname + target;
    return http.request({hostname, port, method, path: whole, headers, agent: false});
  }

  async send(method, name, query = {}, {headers, body = ''} = {}) {
    const length = {'Content-Length': Buffer.byteLength(body)};
    const request = this.open(method, `${name}?${new URLSearchParams(query)}`, {...length, ...headers});
    return answerTo(request.end(body));
  }

  async json(name, query) {
    const {status, text} = await this.send('GET', name, query);
    assert.equal(status, 200, text);
    return JSON.parse(text);
  }

  /** Stands for an open tab, until it is destroyed. */
  async visit() {
    const [response] = await once(this.open('GET', 'presence').end(), 'response');
    return response.on('error', () => {}).resume();
  }
}

export async function answerTo(request) {
  const [response] = await once(request, 'response');
  const pieces = [];
  for await (const piece of response) pieces.push(piece);
  request.destroy();
  return {status: response.statusCode, headers: response.headers, text: Buffer.concat(pieces).toString()};
}
