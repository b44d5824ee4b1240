// The Direct3D 11 test game under native DXVK, on an edit folder.
import {execFileSync, spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import {fileURLToPath} from 'node:url';
import {liveshader} from './support.js';

const build = process.env.BUILD_DIR;
const sources = fileURLToPath(new URL('../game', import.meta.url));

/** For each thing in the picture: a pixel of it, its colour there, and the shader that draws it. */
export const places = Object.fromEntries(
  fs.readFileSync(`${sources}/places.tsv`, 'utf8').split('\n').filter((row) => /^\w/.test(row)).map((row) => {
    const [name, x, y, shader, ...colour] = row.split('\t');
    const hash = execFileSync(`${build}/bin/game-inspect`, ['hashes', `${build}/game/shaders/${shader}.dxbc`]);
    return [name, {pixel: [Number(x), Number(y)], colour: colour.map(Number), hash: `${hash}`.split(' ')[0]}];
  }));

/** Returns a function that ends the game, and gives its exit status and all that it printed. */
export function startGame(folder) {
  const game = spawn(`${sources}/play.sh`, ['heaps', liveshader, `--edit=${folder.root}`, '--']);
  const closed = once(game, 'close');
  let output = '';
  for (const stream of [game.stdout, game.stderr]) stream.on('data', (piece) => output += piece);
  game.stdin.on('error', () => {}).write('play 8\n');
  const stop = async () => {
    game.stdin.end();
    return {status: (await closed)[0], output};
  };
  folder.games.push(stop);
  return stop;
}
