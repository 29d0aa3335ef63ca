// In Node 24 and early 26, JSON.parse can give a property with an escape in its name the name of
// some earlier object's, if the heap still holds that (nodejs/node#63785). No run could be
// repeated, so where the engine does that, such a text is put together token by token.
// It returns whether it had to.
function mendEscapedNames() {
  const parse = JSON.parse;
  const [, misread] = [String.raw`{"probe":0,"\\":0}`, String.raw`{"probe":0,"\n":0}`].map((text) => parse(text));
  if ('\n' in misread) return false;

  const ESCAPED_NAME = /\\.[^"\\]*"\s*:/;
  const TOKEN = /"[^]*?(?<!\\)(?:\\\\)*"|[[\]{}]|[^\s,:[\]{}]+/g; // lazy, so that a long string needs no stack

  function assemble(text) {
    const open = [[]];
    let name;
    for (const [token] of text.matchAll(TOKEN)) {
      const parent = open.at(-1);
      if (token === ']' || token === '}') {
        open.pop();
      } else if (name === undefined && !Array.isArray(parent)) {
        name = parse(token);
      } else {
        const value = token === '[' ? [] : token === '{' ? {} : parse(token);
        Object.defineProperty(parent, name ?? parent.length, { value, writable: true, enumerable: true, configurable: true });
        if (token === '[' || token === '{') open.push(value);
        name = undefined;
      }
    }
    return open[0][0];
  }

  JSON.parse = (text, reviver) => {
    const value = parse(text, reviver); // its errors stand
    return !reviver && typeof text === 'string' && ESCAPED_NAME.test(text) ? assemble(text) : value;
  };
  return true;
}
