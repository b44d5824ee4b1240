// The text of one shader in one form, and how it stands to the file that it came from.
import {baseName, isOriginal} from './overrides.js';
import * as server from './server.js';

/**
 * @typedef {object} Saved A file as it was read or written.
 * @property {string} path
 * @property {string} stamp
 * @property {string} version
 * @property {string} text With plain line feeds.
 * @property {string} newline What the file ends its lines with.
 * @property {boolean} isUtf8 If not, saving it would change bytes that the user did not touch.
 */

/**
 * @param {server.ShaderFile} file
 * @returns {Promise<Saved>}
 */
async function read({path, stamp}) {
  const {bytes, version} = await server.readFile(path);
  const raw = new TextDecoder().decode(bytes);
  const newline = raw.includes('\r\n') ? '\r\n' : '\n';
  return {path, stamp, version, text: raw.replace(/\r\n?/g, '\n'), newline, isUtf8: !/[\0\uFFFD]/.test(raw)};
}

export class Draft {
  /**
   * @param {string} hash
   * @param {server.Kind} kind
   * @param {Saved} base
   */
  constructor(hash, kind, base, text = base.text) {
    this.hash = hash;
    this.kind = kind;
    this.base = base;
    this.doc = new CodeMirror.Doc(text, kind);
    /** @type {Saved | null} What the file became while there was unsaved text. */
    this.rival = null;
    /** @type {server.Report | null} The compiler's own, for when no game gives one. */
    this.check = null;
  }

  /**
   * @param {string} hash
   * @param {server.ShaderFile} file
   */
  static async open(hash, file) {
    return new Draft(hash, file.kind, await read(file));
  }

  get isUnsaved() {
    return this.doc.getValue() !== this.base.text;
  }

  /** Where saving writes. The dump is never changed. */
  get target() {
    return isOriginal(this.base.path) ? baseName(this.base.path) : this.base.path;
  }

  /**
   * Takes up what is in the file now, unless that would lose unsaved text.
   * @param {server.ShaderFile} file
   */
  async follow(file) {
    const known = this.rival ?? this.base;
    if (known.path === file.path && known.stamp === file.stamp) return;
    const saved = await read(file);
    this.rival = null;
    if (saved.text === this.base.text) this.base = saved;
    else if (this.isUnsaved && saved.text !== this.doc.getValue()) this.rival = saved;
    else this.load(saved);
  }

  /**
   * The editor's Undo brings back the text that this replaces.
   * @param {Saved} saved
   */
  load(saved) {
    this.base = saved;
    this.rival = null;
    if (!this.isUnsaved) return;
    const cursor = this.doc.getCursor();
    const editor = this.doc.getEditor();
    const top = editor?.getScrollInfo().top;
    this.doc.setValue(saved.text);
    this.doc.setCursor(cursor);
    editor?.scrollTo(null, top);
  }

  /** The file is gone, and the dump has none in its place, so the text is all that is left. */
  orphan() {
    this.base = {...this.base, stamp: '', version: server.ABSENT, text: ''};
    this.rival = null;
  }

  /** Lets the next save replace the rival. */
  overrule() {
    this.base = this.rival ?? this.base;
    this.rival = null;
  }

  async save() {
    const {base, target} = this;
    const text = this.doc.getValue();
    const replaced = isOriginal(base.path) ? server.ABSENT : base.version;
    const version = await server.writeFile(target, replaced, this.doc.getValue(base.newline));
    this.base = {...base, path: target, stamp: '', version, text};
  }
}
