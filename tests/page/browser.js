// Opens the page in headless Chromium, and works it as a user does.
import assert from 'node:assert/strict';
import {after, before} from 'node:test';
import {chromium} from 'playwright-core';
import {PATIENCE} from './support.js';

let browser;

before(async () => {
  browser = await chromium.launch({executablePath: process.env.CHROMIUM, args: ['--disable-gpu'], timeout: PATIENCE});
});
after(() => browser.close());

/**
 * The test fails on an exception in the page, and on a request to anywhere else.
 * `prepare` gets the tab before it loads.
 */
export async function openTab(test, {address}, prepare = () => {}) {
  const context = await browser.newContext({viewport: {width: 1280, height: 800}});
  const tab = await context.newPage();
  const faults = [];
  tab.setDefaultTimeout(PATIENCE);
  tab.on('pageerror', (fault) => faults.push(fault.stack));
  tab.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  tab.on('request', (request) => request.url().startsWith(address.href) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await prepare(tab);
  await tab.goto(address.href);
  return tab;
}

/** Waits until such an element shows such text. */
export function sees(tab, selector, hasText) {
  return tab.locator(selector, {hasText}).first().waitFor();
}

export function press(tab, name) {
  return tab.getByRole('button', {name}).click();
}

export async function clickPixel(tab, x, y) {
  const picture = tab.locator('#picture');
  await picture.waitFor();
  const scale = await picture.evaluate((canvas) => canvas.getBoundingClientRect().width / canvas.width);
  await picture.click({position: {x: (x + 0.5) * scale, y: (y + 0.5) * scale}});
}

export function colourAt(tab, x, y) {
  return tab.locator('#picture').evaluate(
    (canvas, place) => [...canvas.getContext('2d').getImageData(...place, 1, 1).data.slice(0, 3)], [x, y]);
}

export function editorText(tab) {
  return tab.locator('.CodeMirror').evaluate((element) => element.CodeMirror.getValue());
}

/** Types at the end of the editor's text. */
export async function typeAtEnd(tab, text) {
  await tab.locator('.CodeMirror').click({position: {x: 200, y: 10}});
  await tab.keyboard.press('Control+End');
  await tab.keyboard.insertText(text);
  await sees(tab, '#verdict', 'Not saved yet');
}

export async function keepAs(tab, name) {
  await press(tab, 'Keep as a mod');
  await tab.getByLabel('Name of the mod').fill(name);
  await tab.keyboard.press('Enter');
}
