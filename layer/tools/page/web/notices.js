// Telling the user something in passing, and asking before something is lost.
import {byId, make} from './dom.js';

const NOTICE_MILLISECONDS = 6000;
const UNDO_MILLISECONDS = 30000;

/**
 * @param {'good' | 'warning' | 'error'} tone
 * @param {string} text
 * @param {() => Promise<void>} [undo]
 */
export function tell(tone, text, undo) {
  const notice = make('div', {class: 'notice', 'data-tone': tone}, text);
  if (undo) {
    const button = notice.appendChild(make('button', {}, 'Undo'));
    button.addEventListener('click', () => undo().catch(complain));
  }
  notice.addEventListener('click', () => notice.remove());
  for (const other of byId('notices').children) if (other.textContent === text) other.remove();
  byId('notices').append(notice);
  setTimeout(() => notice.remove(), undo ? UNDO_MILLISECONDS : NOTICE_MILLISECONDS);
}

/** @param {unknown} fault */
export function messageOf(fault) {
  return fault instanceof Error ? fault.message : String(fault);
}

/** @param {unknown} fault */
export function complain(fault) {
  tell('error', messageOf(fault));
}

/**
 * @param {string} question
 * @param {string} yes The label of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function ask(question, yes) {
  const dialog = /** @type {HTMLDialogElement} */ (byId('question'));
  byId('question-text').textContent = question;
  byId('question-yes').textContent = yes;
  dialog.returnValue = 'no';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => resolve(dialog.returnValue === 'yes'), {once: true});
  });
}
