// A disk that loses what a real one may lose. docs/money.md lists what it assumes.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf } from '../../core/ledger/storage/disk.ts';

const EMPTY = Buffer.alloc(0);
/** Far smaller than a sector, so that even a short write can tear. */
const TEAR_BYTES = 96;

/** A new one each time: a shared promise would keep every dead process in memory. */
export const never = () => new Promise(() => {});

const nameOf = (path) => path.slice(path.lastIndexOf('/') + 1);
const failure = (code, call, path) => Object.assign(new Error(`${code}: ${call} ${path}`), { code });

function resized(bytes, length) {
  if (length <= bytes.length) return bytes.subarray(0, length);
  const grown = Buffer.alloc(length);
  bytes.copy(grown);
  return grown;
}

function overwritten(bytes, offset, added) {
  const result = Buffer.allocUnsafe(Math.max(bytes.length, offset + added.length));
  bytes.copy(result);
  if (offset > bytes.length) result.fill(0, bytes.length, offset);
  added.copy(result, offset);
  return result;
}

const applied = (bytes, change) =>
  change.bytes ? overwritten(bytes, change.offset, change.bytes) : resized(bytes, change.length);

class File {
  cache = EMPTY;
  durable = EMPTY;
  unsynced = [];
  /** A failed sync dropped something that still reads back. */
  hasGhosts = false;

  change(change) {
    this.cache = applied(this.cache, change);
    this.unsynced.push(change);
  }

  sync() {
    this.durable = this.hasGhosts ? this.unsynced.reduce(applied, this.durable) : this.cache;
    this.unsynced = [];
  }

  /** Each change reaches the platter whole, in pieces or not at all, and in any order. */
  syncSome(random) {
    while (this.unsynced.length > 0) {
      const [change] = this.unsynced.splice(random(this.unsynced.length), 1);
      const fate = random(3);
      if (fate === 0) this.durable = applied(this.durable, change);
      if (fate !== 1 || !change.bytes) continue;
      const { offset, bytes } = change;
      // The new length can get there before the data does.
      const torn = Buffer.from(resized(this.durable, Math.max(this.durable.length, offset + random(2) * bytes.length)));
      let result = torn;
      for (let at = 0; at < bytes.length; at += TEAR_BYTES) {
        if (random(2) === 0) continue;
        const piece = bytes.subarray(at, at + TEAR_BYTES);
        result = resized(result, Math.max(result.length, offset + at + piece.length));
        piece.copy(result, offset + at);
      }
      this.durable = result;
    }
  }

  dropCache() {
    this.cache = this.durable;
    this.hasGhosts = false;
  }
}

class Folder {
  cache = new Map();
  durable = new Map();
  /** Each change is a list of [name, node or null], and is atomic, as a rename is. */
  unsynced = [];

  static apply(names, change) {
    for (const [name, node] of change) {
      if (node) names.set(name, node);
      else names.delete(name);
    }
  }

  change(change) {
    Folder.apply(this.cache, change);
    this.unsynced.push(change);
  }

  sync() {
    for (const change of this.unsynced.splice(0)) Folder.apply(this.durable, change);
  }

  syncSome(random) {
    for (const change of this.unsynced.splice(0)) if (random(2)) Folder.apply(this.durable, change);
  }

  dropCache() {
    this.cache = new Map(this.durable);
  }
}

export class SimulatedDisk {
  root = new Folder();
  free = 2 ** 40;
  /** While the disk is full, the bytes that files may still grow by. */
  room = null;

  constructor(random) {
    this.random = random;
  }

  cutPower(node = this.root) {
    node.syncSome(this.random);
    node.dropCache();
    if (node instanceof Folder) for (const child of node.cache.values()) this.cutPower(child);
  }

  find(path) {
    if (path === '.') return this.root;
    let node = this.root;
    for (const name of path.split('/')) node = node?.cache.get(name);
    return node;
  }

  folder(path) {
    const folder = this.find(path);
    if (!folder) throw failure('ENOENT', 'open', path);
    return folder;
  }

  file(path) {
    const folder = this.folder(folderOf(path));
    if (!folder.cache.has(nameOf(path))) folder.change([[nameOf(path), new File()]]);
    return folder.cache.get(nameOf(path));
  }

  /** Takes in a real folder, durably. */
  load(root, folder = '.') {
    this.calls.makeFolder(folder);
    for (const name of readdirSync(join(root, folder))) {
      const path = folder === '.' ? name : `${folder}/${name}`;
      if (statSync(join(root, path)).isFile()) this.tamper(path, readFileSync(join(root, path)));
      else this.load(root, path);
    }
    this.calls.syncFolder(folder);
    return this;
  }

  text(path) {
    return this.find(path)?.cache.toString() ?? null;
  }

  /** A stray edit, made durable. Null deletes the file. */
  tamper(path, contents) {
    const { room } = this;
    this.room = null;
    this.calls.remove(path);
    if (contents !== null) {
      this.calls.write(path, 0, Buffer.from(contents));
      this.calls.sync(path);
    }
    this.calls.syncFolder(folderOf(path));
    this.room = room;
  }

  resize(file, change) {
    const before = file.cache.length;
    file.change(change);
    if (this.room !== null) this.room += before - file.cache.length;
  }

  calls = {
    read: (path, offset = 0, length = Infinity) => this.find(path)?.cache.subarray(offset, offset + length) ?? null,
    size: (path) => this.find(path)?.cache.length ?? null,
    list: (folder) => [...(this.find(folder)?.cache.keys() ?? [])],
    freeBytes: () => this.room ?? this.free,
    write: (path, offset, bytes) => {
      const file = this.file(path);
      const fitting =
        this.room === null ? bytes : bytes.subarray(0, Math.max(0, file.cache.length + this.room - offset));
      if (fitting.length === 0 && bytes.length > 0) throw failure('ENOSPC', 'write', path);
      this.resize(file, { offset, bytes: fitting });
      return fitting.length;
    },
    truncate: (path, length) => this.resize(this.file(path), { length }),
    sync: (path) => this.file(path).sync(),
    syncFolder: (folder) => this.folder(folder).sync(),
    makeFolder: (path) => void (this.find(path) ?? this.folder(folderOf(path)).change([[nameOf(path), new Folder()]])),
    remove: (path) => void (this.find(path) && this.folder(folderOf(path)).change([[nameOf(path), null]])),
    removeFolder: (folder) => this.calls.remove(folder),
    rename: (from, to) => {
      if (!this.find(from)) throw failure('ENOENT', 'rename', from);
      this.folder(folderOf(from)).change([
        [nameOf(to), this.find(from)],
        [nameOf(from), null],
      ]);
    },
  };

  /** Does as much of a call as a failing disk might, and then fails. A short write is the one quiet failure. */
  fail(fault, call, args) {
    const { random } = this;
    const [path, offset, bytes] = args;
    if (call === 'write') {
      const part = bytes.subarray(0, fault === 'short' ? Math.max(1, random(bytes.length)) : random(bytes.length + 1));
      if (part.length > 0) this.calls.write(path, offset, part);
      if (fault === 'short') return part.length;
    } else if (fault === 'short') return this.calls[call](...args);
    else if (call === 'sync') {
      const file = this.file(path);
      file.syncSome(random);
      file.hasGhosts = true;
      if (random(4) === 0) file.dropCache();
    } else if (random(2)) this.calls[call](...args);
    throw failure(fault, call, path);
  }

  /**
   * The disk as one process sees it. `before(call, path, args)` may return a fault for the call (`EIO`, `ENOSPC`,
   * `short`), `skip` to leave it out, or a promise of either, to make it slow. A dead process never hears back.
   */
  view(before = () => {}, isDead = () => false) {
    const finish = (verdict, call, args) => {
      if (isDead()) return never();
      if (verdict === 'skip') return undefined;
      return verdict ? this.fail(verdict, call, args) : this.calls[call](...args);
    };
    const wrap =
      (call) =>
      async (...args) => {
        if (isDead()) return never();
        const verdict = before(call, args[0], args);
        return finish(verdict instanceof Promise ? await verdict : verdict, call, args);
      };
    return Object.fromEntries(Object.keys(this.calls).map((call) => [call, wrap(call)]));
  }
}
