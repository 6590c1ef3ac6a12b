// Node's own modules, where there are any. They are asked for by a call, since a bundler would follow an import, and
// since Jest's jsdom takes a browser's side of `exports` while it has no `fetch`, `TextEncoder` or `TextDecoder`.

/** @type {typeof process.getBuiltinModule | undefined} */
export const nodeModule = globalThis.process?.getBuiltinModule;

export const { TextDecoder, TextEncoder } = nodeModule?.("node:util") ?? globalThis;
