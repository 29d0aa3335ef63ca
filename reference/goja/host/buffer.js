'use strict';

// createBuffer returns as much of Node's Buffer as decoding uses. Its errors begin
// as Node's do, which is how diff/message.go knows them for the runtime's.
function createBuffer(native) {
  const LONGEST = 2 ** 53 - 1;
  const ALLOCATABLE = 2 ** 32; // Node's bound is the machine's memory
  const lengthOf = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), 'length').get;

  function outOfRange(name, value) {
    return new RangeError(`The value of "${name}" is out of range. Received ${value}`);
  }

  function unsupported(encoding) {
    return new TypeError(`the goja host has no ${encoding} encoding`);
  }

  function fromString(text, encoding) {
    switch (encoding) {
      case undefined:
      case 'utf8':
      case 'utf-8':
        return new Buffer(native.encodeUTF8(text));
      case 'base64':
        return new Buffer(native.decodeBase64(text));
      case 'binary':
        return fromArrayLike(text.split('').map((unit) => unit.charCodeAt(0)));
      default:
        throw unsupported(encoding);
    }
  }

  // goja takes U+0085 for white space around a number, and does not wrap a very large one.
  function toByte(item) {
    const primitive = typeof item === 'object' && item !== null ? item + '' : item;
    return typeof primitive === 'string' && primitive.includes('\u0085') ? 0 : primitive % 256;
  }

  function fromArrayLike(items) {
    if (typeof items.length !== 'number' || !(items.length > 0)) return new Buffer(0);
    const buffer = Buffer.alloc(items.length);
    for (let i = 0; i < buffer.length; i++) buffer[i] = toByte(items[i]);
    return buffer;
  }

  function fromObject(object, encoding) {
    if (object.valueOf && typeof object.valueOf !== 'function') throw new TypeError('value.valueOf is not a function');
    const inner = object.valueOf && object.valueOf();
    if (inner !== object && inner !== null && (typeof inner === 'string' || typeof inner === 'object')) {
      return Buffer.from(inner, encoding);
    }
    if (object.length !== undefined) return fromArrayLike(object);
    return object.type === 'Buffer' && Array.isArray(object.data) ? fromArrayLike(object.data) : undefined;
  }

  function viewAt(buffer, offset, size) {
    if (!Number.isInteger(offset) || offset < 0 || offset + size > buffer.length) throw outOfRange('offset', offset);
    return new DataView(buffer.buffer, buffer.byteOffset + offset, size);
  }

  const toIndex = (n) => Math.trunc(n) || 0;

  class Buffer extends Uint8Array {
    static from(value, encoding) {
      if (typeof value === 'string') return fromString(value, encoding);
      const buffer = typeof value === 'object' && value !== null && fromObject(value, encoding);
      if (!buffer) throw new TypeError('The first argument must be a string, a Buffer or like an array');
      return buffer;
    }

    static alloc(size) {
      if (!(size >= 0 && size <= LONGEST)) throw outOfRange('size', size);
      if (size > ALLOCATABLE) throw new RangeError('Array buffer allocation failed');
      // One allocation can be too quick for the heap's watch.
      if (size > 2 ** 20) native.admit(Math.trunc(size));
      return new Buffer(size);
    }

    static isBuffer(value) {
      return value instanceof Buffer;
    }

    // Nothing reads these two, but an object that inherits from a Buffer cannot be given them.
    get parent() {
      return this.buffer;
    }

    get offset() {
      return this.byteOffset;
    }

    static byteLength(text) {
      return native.encodeUTF8(text).byteLength;
    }

    copy(target, targetStart, sourceStart, sourceEnd) {
      const [start, end] = [toIndex(sourceStart), toIndex(sourceEnd)];
      if (start < 0 || start > this.length) throw outOfRange('sourceStart', start);
      if (end < 0) throw outOfRange('sourceEnd', end);
      const part = this.subarray(start, Math.min(end, start + target.length - targetStart));
      target.set(part, targetStart);
      return part.length;
    }

    readFloatLE(offset) {
      return viewAt(this, offset, 4).getFloat32(0, true);
    }

    readDoubleLE(offset) {
      return viewAt(this, offset, 8).getFloat64(0, true);
    }

    writeFloatLE(value, offset) {
      viewAt(this, offset, 4).setFloat32(0, value, true);
    }

    writeDoubleLE(value, offset) {
      viewAt(this, offset, 8).setFloat64(0, value, true);
    }

    write(text, offset, length, encoding) {
      return fromString(text, encoding).copy(this, offset, 0, length);
    }

    utf8Write(text, offset, length) {
      return this.write(text, offset, length, 'utf8');
    }

    utf8Slice(from, to) {
      if (this.length === 0) return '';
      const [start, end] = [toIndex(from), toIndex(to)];
      if (start < 0 || end < 0 || (start < end && end > this.length)) throw new RangeError('Index out of range');
      return native.decodeUTF8(this.subarray(start, end));
    }

    toString(encoding = 'utf8') {
      switch (encoding) {
        case 'utf8':
        case 'utf-8':
          return native.decodeUTF8(this);
        case 'hex':
          return native.encodeHex(this);
        case 'binary':
          return Array.from(this, (byte) => String.fromCharCode(byte)).join('');
        default:
          throw unsupported(encoding);
      }
    }

    toJSON() {
      return { type: 'Buffer', data: Array.from({ length: lengthOf.call(this) }, (_, i) => this[i]) };
    }
  }

  Buffer.allocUnsafe = Buffer.allocUnsafeSlow = Buffer.alloc;
  Buffer.prototype.slice = Uint8Array.prototype.subarray; // a view, where a typed array's is a copy
  return Buffer;
}
