// The editor on the chosen shader, with its buttons and what became of the last save.
import * as actions from './actions.js';
import {clearDiagnostics, showDiagnostics} from './diagnostics_view.js';
import {byId, makeTab, onRowClick, setRows, setText} from './dom.js';
import {FORMS} from './languages.js';
import {effectOf, isMark, isOriginal, modOf} from './overrides.js';
import {changed, inTurn, onChange, overridesOf, readableName, reportOn, state} from './state.js';

/** @import {Draft} from './draft.js' */
/** @typedef {['' | 'good' | 'warning' | 'error', string]} Verdict A tone and a sentence. */

/** @type {CodeMirror.Editor} */
const editor = CodeMirror(byId('code'), {
  lineNumbers: true,
  lineWrapping: true,
  indentUnit: 4,
  matchBrackets: true,
  screenReaderLabel: 'The shader’s code',
  extraKeys: {
    'Ctrl-/': 'toggleComment',
    'Ctrl-F': 'findPersistent',
    'Tab': () => editor.execCommand(editor.somethingSelected() ? 'indentMore' : 'insertSoftTab'),
    'Shift-Tab': 'indentLess',
    'Esc': () => byId('shader-list').focus(),
  },
});

/** @param {Draft} draft */
function reportToShow(draft) {
  const own = draft.check?.version === draft.base.version && !isOriginal(draft.base.path);
  return reportOn(draft) ?? (own && !state.game ? draft.check : null);
}

/**
 * @param {Draft} draft
 * @returns {Verdict | null} Null unless the game shows something other than this file.
 */
function outranked({hash, base}) {
  const [winner] = overridesOf(hash);
  if (!winner || winner.path === base.path) return null;
  if (!isMark(winner.path)) return ['warning', `The shader is ${effectOf(winner)} by ${winner.path}.`];
  return ['', winner.kind === 'skip'
    ? 'Hidden while this page is open. Keep it as a mod to make that last.'
    : 'Painted magenta in the game. Click into the code to edit it, or press H to hide it.'];
}

/**
 * @param {Draft} draft
 * @returns {Verdict}
 */
function verdictOn(draft) {
  const report = reportToShow(draft);
  if (!draft.base.isUtf8) return ['warning', 'This file is not UTF-8 text, so change it with another editor.'];
  if (draft.rival) return ['warning', 'Not saved. Choose above between the file and your text.'];
  if (draft.isUnsaved) return ['warning', 'Not saved yet. Ctrl+S applies it.'];
  if (report && !report.accepted) {
    return ['error', state.game ? 'Refused. The game keeps the last good shader.' : 'Saved, but it has errors.'];
  }
  const other = outranked(draft);
  if (other) return other;
  if (isOriginal(draft.base.path)) return ['', 'This is the game’s own shader.'];
  if (!state.game) return ['', 'Saved. It applies when the game starts.'];
  return report ? ['good', 'Applied.'] : ['', 'Saved. It applies when the game uses this shader.'];
}

/** A dump opens with a long run of declarations. */
function showMain() {
  const line = editor.getValue().split('\n').findIndex((text) => /^void main\(/.test(text));
  if (line < 0) return;
  editor.setCursor(line, 0);
  editor.scrollIntoView(null, editor.getScrollInfo().clientHeight / 2);
}

/** @param {Draft | null} draft */
function renderDraft(draft) {
  byId('code').hidden = !draft;
  byId('no-code').hidden = Boolean(draft);
  setText(byId('no-code'), state.draftFault);
  if (draft && editor.getDoc() !== draft.doc) {
    clearDiagnostics();
    editor.swapDoc(draft.doc);
    editor.refresh();
    if (!draft.doc.historySize().undo) showMain();
  }
  editor.setOption('readOnly', !draft?.base.isUtf8);
  showDiagnostics(editor, draft && reportToShow(draft));
  setText(byId('path'), draft?.base.path ?? '');
  const [tone, text] = draft ? verdictOn(draft) : ['', ''];
  byId('verdict').hidden = !draft;
  byId('verdict').dataset.tone = tone;
  setText(byId('verdict'), text);
  byId('conflict').hidden = !draft?.rival;
  if (draft?.rival) setText(byId('conflict-text'), conflictText(draft.base.path, draft.rival.path));
}

/**
 * @param {string} path
 * @param {string} rivalPath
 */
function conflictText(path, rivalPath) {
  if (path === rivalPath) return `${path} changed on disk, and you have unsaved text.`;
  const event = isOriginal(rivalPath)
    ? `${path} was ${modOf(path) === null ? 'removed' : 'removed or switched off'}`
    : `${rivalPath} has taken its place`;
  return `${event}, and you have unsaved text.`;
}

/**
 * @param {string} id
 * @param {boolean} isEnabled
 * @param {boolean} [isPressed]
 */
function setButton(id, isEnabled, isPressed) {
  byId(id).toggleAttribute('disabled', !isEnabled);
  if (isPressed !== undefined) byId(id).setAttribute('aria-pressed', `${isPressed}`);
}

function render() {
  const {chosen, draft} = state;
  byId('welcome').hidden = Boolean(chosen);
  byId('workbench').hidden = !chosen;
  if (!chosen) return;
  const changes = actions.changesOf(chosen.hash);
  setText(byId('shader-title'), readableName(chosen) || chosen.hash);
  setButton('paint', actions.canPaint(chosen), actions.isPainted(chosen.hash));
  setButton('hide', actions.canHide(chosen), changes.some(({kind}) => kind === 'skip'));
  setButton('restore', changes.length > 0 || Boolean(draft?.isUnsaved));
  setButton('apply', Boolean(draft?.base.isUtf8 && !draft.rival && (draft.isUnsaved || !isOriginal(draft.base.path))));
  setRows(byId('forms'), FORMS.filter(({kind}) => state.forms.some((file) => file.kind === kind))
    .map(({kind, title}) => makeTab(kind, kind === draft?.kind, title)));
  renderDraft(draft);
}

export async function focusEditor() {
  if (!state.draft) await inTurn();
  if (state.draft) editor.focus();
}

// Paint would cover the effect of an edit.
editor.on('focus', () => {
  state.wantedForm = state.draft?.kind ?? null;
  actions.paint(null);
});
editor.on('changes', () => queueMicrotask(changed));
// The size of the type follows that of the window.
addEventListener('resize', () => editor.refresh());
onRowClick(byId('forms'), (key) => actions.chooseForm(/** @type {import('./server.js').Kind} */ (key)));
byId('paint').addEventListener('click', actions.togglePaint);
byId('hide').addEventListener('click', actions.toggleHidden);
byId('restore').addEventListener('click', actions.restore);
byId('apply').addEventListener('click', actions.apply);
byId('take-theirs').addEventListener('click', () => actions.settleConflict(false));
byId('keep-mine').addEventListener('click', () => actions.settleConflict(true));
onChange(render);
