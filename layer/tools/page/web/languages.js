// The forms of code that the editor shows, and how each is coloured.

/** @type {{kind: import('./server.js').Kind, title: string}[]} In order of preference. */
export const FORMS = [
  {kind: 'glsl', title: 'GLSL'},
  {kind: 'listing', title: 'DXBC listing'},
  {kind: 'assembly', title: 'SPIR-V assembly'},
];

/** @param {string} alternatives Patterns, parted by white space. */
function words(alternatives) {
  return new RegExp(`(?:${alternatives.trim().split(/\s+/).join('|')})\\b`);
}

const number = {regex: /0x[\da-f]+u?|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?[a-z]*/i, token: 'number'};
const string = {regex: /"(?:[^\\"]|\\.)*"?/, token: 'string'};
const slashComment = {regex: /\/\/.*/, token: 'comment'};
const otherWord = {regex: /\w+/, token: null};

CodeMirror.defineSimpleMode('glsl', {
  start: [
    slashComment,
    {regex: /\/\*/, token: 'comment', next: 'comment'},
    {regex: /#\s*\w+/, token: 'meta'},
    {
      regex: words(`if else for while do switch case default break continue return discard struct
        layout in out inout uniform buffer shared const flat smooth noperspective centroid sample
        patch invariant precise coherent volatile restrict readonly writeonly precision highp
        mediump lowp true false`),
      token: 'keyword',
    },
    {regex: /gl_\w+/, token: 'builtin'},
    {
      regex: words(`void bool u?int(?:\\d+_t)? float(?:\\d+_t)? double (?:[biud]|[fiu]\\d+)?vec[234]
        d?mat[234](?:x[234])? sampler(?:Shadow)?
        [iu]?(?:sampler|texture|image)(?:[123]D|Cube|Buffer)\\w*`),
      token: 'type',
    },
    {regex: /[a-z_]\w*(?=\s*\()/i, token: 'builtin'},
    number,
    string,
    otherWord,
    {regex: /[{[(]/, token: null, indent: true},
    {regex: /[}\])]/, token: null, dedent: true},
  ],
  comment: [
    {regex: /.*?\*\//, token: 'comment', next: 'start'},
    {regex: /.*/, token: 'comment'},
  ],
  meta: {lineComment: '//', dontIndentStates: ['comment'], electricInput: /^\s*\}$/},
});

CodeMirror.defineSimpleMode('listing', {
  start: [
    slashComment,
    {regex: /\s*(?:dcl_\w+|[a-z]s_\d_\d)/, sol: true, token: 'meta'},
    {regex: /\s*[a-z]\w*/, sol: true, token: 'keyword'},
    {regex: /(?:cb|[rvotsux])\d+\b/i, token: 'type'},
    number,
    otherWord,
  ],
  meta: {lineComment: '//'},
});

CodeMirror.defineSimpleMode('assembly', {
  start: [
    {regex: /;.*/, token: 'comment'},
    {regex: /Op\w+/, token: 'keyword'},
    {regex: /%\w+/, token: 'type'},
    number,
    string,
    otherWord,
  ],
  meta: {lineComment: ';'},
});
