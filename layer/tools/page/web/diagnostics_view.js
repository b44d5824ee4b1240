// Diagnostics at their lines in the editor, and in a list below it.
import {byId, make} from './dom.js';
import {baseName} from './overrides.js';

/** @import {Diagnostic, Report} from './server.js' */

/** @type {{key: string, erasers: (() => void)[]}} */
let shown = {key: '', erasers: []};

/**
 * @param {CodeMirror.Editor} editor
 * @param {CodeMirror.Position} place
 * @param {Diagnostic} diagnostic
 * @returns {() => void} What takes the mark away.
 */
function markLine(editor, place, {severity, column, text}) {
  const line = editor.addLineClass(place.line, 'background', `${severity}-line`);
  const remark = editor.addLineWidget(line, make('div', {'class': 'remark', 'data-tone': severity}, text));
  const {anchor, head} = editor.findWordAt(place);
  const word = column ? editor.markText(anchor, head, {className: `${severity}-word`}) : null;
  return () => {
    editor.removeLineClass(line, 'background', `${severity}-line`);
    remark.clear();
    word?.clear();
  };
}

/**
 * @param {CodeMirror.Editor} editor
 * @param {Diagnostic} diagnostic
 * @param {boolean} isOwn False for one in an included file.
 */
function show(editor, diagnostic, isOwn) {
  const {severity, line, column, id, file, text} = diagnostic;
  const where = [!isOwn && baseName(file), line > 0 && `line ${line}`].filter(Boolean).join(', ');
  const row = make('button', {'class': 'diagnostic', 'data-tone': severity},
    make('span', {class: 'place'}, where ? `${severity} at ${where}` : severity),
    make('span', {}, text),
    make('span', {class: 'id'}, id));
  byId('diagnostics').append(row);
  if (!isOwn || !line) return;
  const place = {line: Math.min(line - 1, editor.lastLine()), ch: Math.max(column - 1, 0)};
  // It moves with the text as lines are added above.
  const bookmark = editor.setBookmark(place);
  shown.erasers.push(markLine(editor, place, diagnostic), () => bookmark.clear());
  row.addEventListener('click', () => {
    editor.setCursor(bookmark.find() ?? place);
    editor.focus();
  });
}

/** Call it before the editor gets another document. */
export function clearDiagnostics() {
  for (const erase of shown.erasers) erase();
  shown = {key: '', erasers: []};
  byId('diagnostics').replaceChildren();
}

/**
 * @param {CodeMirror.Editor} editor
 * @param {Report | null} report
 */
export function showDiagnostics(editor, report) {
  const key = JSON.stringify(report);
  if (shown.key === key) return;
  clearDiagnostics();
  shown.key = key;
  if (!report) return;
  for (const each of report.diagnostics) show(editor, each, baseName(each.file) === baseName(report.path));
  editor.refresh();
}
