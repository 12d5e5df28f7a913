// What the names of files and directories say about the values in them.

const SHARED = /^(commons?|shared|globals?|defaults|base|all)$/;
const FILLER = /^(terraform|tf|tfvars|vars?|variables|values|inputs|params|parameters|configs?|settings|auto)$/;
const COLLECTION =
  /^(envs?|environments?|workspaces?|stages|deployments?|accounts|regions|customers|tenants|clusters)$/;
const ENVIRONMENT =
  /^(dev|develop|development|test|testing|qa|uat|sit|int|integration|stg|stage|staging|(pre|non)?prod|prd|production|live|sandbox|sbox|demo|perf|default)\d*$/;

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[^/._\s-]+/g) ?? [];
}

/** The words that tell one environment or root from another: `prod`, but not `vars`, `envs` or `common`. */
export function tellingWordsOf(text: string): string[] {
  return wordsOf(text).filter((word) => ![SHARED, FILLER, COLLECTION].some((kind) => kind.test(word)));
}

/** The names in a path that tell something, each reduced to its telling words: `envs/eu_prod.vars` has `eu prod`. */
export function labelsOf(path: string): string[] {
  return path.split("/").flatMap((name) => tellingWordsOf(name).join(" ") || []);
}

export function namesEnvironment(text: string): boolean {
  return wordsOf(text).some((word) => ENVIRONMENT.test(word));
}

/** `envs/blue.tfvars` and `envs/blue/main.tfvars` are of an environment, whatever it is called. */
export function liesAmongEnvironments(path: string): boolean {
  return path
    .split("/")
    .slice(-3, -1)
    .some((name) => COLLECTION.test(name));
}

/** The root lies in `prod/`, and the file is for `dev`. `live/` holds any environment. */
export function namesOtherEnvironment(root: string, file: string): boolean {
  const own = labelsOf(root).filter((label) => ENVIRONMENT.test(label) && label !== "live");
  const others = wordsOf(file).filter((word) => ENVIRONMENT.test(word));
  return own.length > 0 && others.length > 0 && !others.some((word) => own.includes(word));
}

/** `common.tfvars` and `_shared/`, but not `shared-services.tfvars`. */
export function namesLayer(name: string): boolean {
  return wordsOf(name).some((word) => SHARED.test(word)) && tellingWordsOf(name).length === 0;
}

/** `common-prod.tfvars`, which may be a layer of some environments or one of its own. */
export function mayNameLayer(name: string): boolean {
  return wordsOf(name).some((word) => SHARED.test(word) || word === "default");
}

export function isLibrary(directory: string): boolean {
  return /(^|\/)_?modules\//.test(directory);
}
