import { memoized } from "./memoized";

// Most runs need none of these, and loading them all would take as long as checking a module.
// The "imports" of package.json say where each one is, here and in the bundle.
const load = memoized<string, unknown>(require);

interface Libraries {
  "csv-parse": typeof import("csv-parse/sync");
  ipaddr: typeof import("ipaddr.js");
  momoa: typeof import("@humanwhocodes/momoa");
  picomatch: typeof import("picomatch");
  "proxy-from-env": typeof import("proxy-from-env");
  re2js: typeof import("re2js");
  "semver-compare": typeof import("semver").compare;
  tar: typeof import("tar");
  undici: typeof import("undici");
  yaml: typeof import("yaml");
  yauzl: typeof import("yauzl");
}

function onFirstUse<Name extends keyof Libraries>(name: Name): () => Libraries[Name] {
  return () => load(`#${name}`) as Libraries[Name];
}

export const csvParse = onFirstUse("csv-parse");
export const ipaddr = onFirstUse("ipaddr");
export const momoa = onFirstUse("momoa");
export const picomatch = onFirstUse("picomatch");
export const proxyFromEnv = onFirstUse("proxy-from-env");
export const re2js = onFirstUse("re2js");
export const semverCompare = onFirstUse("semver-compare");
export const tar = onFirstUse("tar");
export const undici = onFirstUse("undici");
export const yaml = onFirstUse("yaml");
export const yauzl = onFirstUse("yauzl");
export const crypto = (): typeof import("node:crypto") => process.getBuiltinModule("node:crypto");
