'use strict';

// createUtil returns as much of Node's util module as the libraries use.
function createUtil() {
  function inspectMember(value) {
    if (typeof value === 'string') return `'${value}'`;
    if (typeof value !== 'object' || value === null) return show(value);
    if (Object.keys(value).length === 0) return inspect(value);
    return Array.isArray(value) ? '[Array]' : '[Object]';
  }

  // One level deep and on one line, which is what Node prints for small objects.
  function inspect(object) {
    if (Array.isArray(object)) return object.length ? `[ ${object.map(inspectMember).join(', ')} ]` : '[]';
    const members = Object.entries(object).map(
      ([name, value]) => `${/^[a-z_]\w*$/i.test(name) ? name : `'${name}'`}: ${inspectMember(value)}`,
    );
    return members.length ? `{ ${members.join(', ')} }` : '{}';
  }

  function show(value) {
    if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
    const { toString } = value;
    const printsItself = typeof toString === 'function' && toString !== Object.prototype.toString && !Array.isArray(value);
    return printsItself ? String(value) : inspect(value);
  }

  function showJSON(value) {
    try {
      return String(JSON.stringify(value));
    } catch (error) {
      if (error instanceof TypeError && /circular/i.test(error.message)) return '[Circular]';
      throw error;
    }
  }

  return {
    format(template, ...values) {
      const filled = template.replace(/%[sj]/g, (verb) => {
        if (values.length === 0) return verb;
        return verb === '%s' ? show(values.shift()) : showJSON(values.shift());
      });
      return [filled, ...values.map(show)].join(' ');
    },
    inherits(child, parent) {
      Object.setPrototypeOf(child.prototype, parent.prototype);
    },
    deprecate: (fn) => fn,
  };
}
