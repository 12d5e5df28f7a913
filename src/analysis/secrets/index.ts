import { memoized, memoizedOnArgument } from "../../base/memoized";
import type { Range } from "../../base/range";
import type { Cell, Run } from "../../eval";
import { varFilesOf } from "../../project/deployment";
import type { Loader } from "../../project/loader";
import { withoutCredentials } from "../../report/credentials";
import { nameText } from "../../report/deployment-name";
import type { Edit, Fix } from "../../report/fix";
import { hasSensitive, membersOf, type Value } from "../../values/value";
import { flowIn, valuesOf } from "./flow";
import { HIDDEN, piecesOf, replacePieces, Texts, type Piece } from "./pieces";
import { SecretSources } from "./sources";
import { VOCABULARY } from "./vocabulary";

/** What a fix may put between the parts of a key. */
const SEPARATOR = /^[^\p{L}\p{N}]{1,2}$/u;

/** What some text speaks of: the cells, and the runs that it takes values from. */
export interface Topic {
  readonly cells: readonly Cell[];
  readonly runs: readonly Run[];
}

/**
 * Decides what may be shown. Text about a cell that a secret may have reached keeps only the strings and words that
 * are proven public, which hides whatever was derived from the secret too. Other text loses the known secrets.
 */
export class Secrets {
  readonly sources: SecretSources;
  /** What secret variables hold. The local that feeds one has the same text with no mark. */
  private readonly declared = new Texts("leaves");
  /** All that is marked, or lies in a cell that an unmarked secret may have reached. */
  private readonly suspect = new Texts("all");
  /** The code in which a `moved` block could name a secret key. */
  private readonly keyedFiles = new Set<string>();
  private readonly walked = new WeakSet<Value | Run>();

  constructor(
    loader: Loader,
    private readonly hidesUntracked: boolean = true,
  ) {
    this.sources = new SecretSources(loader);
  }

  add(run: Run): void {
    this.sources.add(run, this.flowOf(run));
    this.addValues(run);
  }

  /** For a run of another revision, whose files are never shown. */
  addValues(run: Run): void {
    if (this.walked.has(run)) return;
    this.walked.add(run);
    const { declared, carried, reached, unmarked, hasSecretKeys } = this.flowOf(run);
    for (const value of [...declared.flatMap(valuesIn), ...carried]) this.declared.addFrom(value);
    for (const value of [...unmarked].flatMap(valuesIn)) this.suspect.addFrom(value);
    for (const value of [...reached].flatMap(valuesIn)) this.addMarked(value);
    if (hasSecretKeys) for (const path of filesOf(run)) this.keyedFiles.add(path);
  }

  /** Code from a message, as it may be shown. */
  mask(code: string, topic: Topic): string {
    const isExposed = this.isExposed(topic);
    const text = withoutCredentials(code);
    if (!isExposed && this.suspect.size + this.declared.size === 0) return text;
    const isSecret = (piece: Piece): boolean => this.isSecret(piece, topic, isExposed || piece.isCut);
    const whole = { text, isQuoted: false, isCut: false };
    if (this.isSecret(whole, topic, false)) return HIDDEN;
    // A public text may still quote a secret: `"Too short: ${nonsensitive(var.password)}"`.
    const isPublic = isExposed && !isSecret(whole);
    const isHidden = (piece: Piece): boolean => (!isPublic || this.declared.has(piece.text)) && isSecret(piece);
    // A function's name comes before a bracket, as no value's text does.
    const calls = new Set(text.match(/\b[a-z_]+(?=\()/g));
    return replacePieces(text, (piece) =>
      (piece.isQuoted || !calls.has(piece.text)) && isHidden(piece) ? HIDDEN : undefined,
    );
  }

  /** A parser's or an exception's message is English, in which only what is quoted can come from a file. */
  maskQuotations(message: string, at: Range): string {
    const text = withoutCredentials(message);
    const isAboutModule = at.end === 0 && this.suspect.size + this.declared.size > 0;
    return isAboutModule || this.sources.touch(at) ? text.replace(/".*"|`.*`|(?<!\w)'.*'/s, HIDDEN) : text;
  }

  /** An address without the keys that may be secret. It does not wait for the other runs to be added. */
  maskKeys(runs: readonly Run[]): (address: string) => string {
    const keys = new Set<unknown>();
    for (const run of runs) {
      this.addValues(run);
      const { unmarked } = this.flowOf(run);
      for (const { loopCell, instances } of run.blocks)
        if (loopCell && unmarked.has(loopCell)) for (const { key } of instances) keys.add(key);
    }
    const isHidden = (piece: Piece): boolean =>
      keys.has(piece.text) || this.isSecret(piece, { cells: [], runs }, false);
    return (address) => replacePieces(address, (piece) => (piece.isQuoted && isHidden(piece) ? HIDDEN : undefined));
  }

  /** A fix that rewrites a secret's line cannot be shown, and a suggestion around one would commit the mask. */
  screen(fix: Fix | undefined, finding: Range, topic: Topic): Fix | undefined {
    const edits = [...(fix?.edits ?? []), ...(fix?.alternativeEdits ?? [])];
    if (!fix || edits.some((edit) => this.sources.touch(edit) || this.writesSecret(edit, topic))) return undefined;
    const spans = [...new Set(edits.map(({ path }) => path))].map((path) => {
      const ranges = [...edits, finding].filter((range) => range.path === path);
      return withNeighbouringLines(
        { path, start: Math.min(...ranges.map(({ start }) => start)), end: Math.max(...ranges.map(({ end }) => end)) },
        this.sources.textOf(path),
      );
    });
    return spans.some((span) => this.sources.touch(span)) ? { ...fix, diffOnly: true } : fix;
  }

  /** A fix makes up names, so only its strings must be proven public. New keys may be derived from a secret. */
  private writesSecret({ path, text }: Edit, topic: Topic): boolean {
    const isExposed =
      this.keyedFiles.has(path) || topic.cells.some((cell) => this.flowOf(cell.instance.run).unmarked.has(cell));
    const isSecret = (piece: Piece): boolean =>
      this.isSecret(piece, topic, isExposed && piece.isQuoted && !SEPARATOR.test(piece.text)) &&
      !this.piecesIn(path).has(piece.text);
    return replacePieces(text, (piece) => (isSecret(piece) ? HIDDEN : undefined)) !== text;
  }

  private isExposed({ cells, runs }: Topic): boolean {
    return (
      cells.some((cell) => this.flowOf(cell.instance.run).reached.has(cell)) ||
      runs.some((run) => this.flowOf(run).hasSecretKeys)
    );
  }

  private isSecret({ text }: Piece, { runs }: Topic, needsProof: boolean): boolean {
    const isDeclared = this.declared.has(text);
    if (!needsProof && !isDeclared && !this.suspect.has(text)) return false;
    if (VOCABULARY.has(text) || runs.some((run) => this.isWrittenIn(run, text))) return false;
    return isDeclared || !runs.some((run) => this.publicTextsOf(run).has(text));
  }

  private isWrittenIn(run: Run, text: string): boolean {
    return filesOf(run).some((path) => this.piecesIn(path).has(text));
  }

  private readonly piecesIn = memoized((path: string) => piecesOf(`${path}\n${this.sources.masked(path)}`).add(path));

  private readonly flowOf = memoizedOnArgument((run: Run) => flowIn(run, this.hidesUntracked));

  /** What has no mark, in the cells where every secret has one. */
  private readonly publicTextsOf = memoizedOnArgument((run: Run): ReadonlySet<string> => {
    const { cells, unmarked } = this.flowOf(run);
    const texts = new Texts("unmarked");
    for (const cell of cells) if (!unmarked.has(cell)) for (const value of valuesIn(cell)) texts.addFrom(value);
    for (const record of [...run.log.faults, ...run.log.facts]) {
      if (record.scope.secret || unmarked.has(record.scope.cell)) continue;
      for (const value of valuesOf(record)) texts.addFrom(value);
      if (record.kind === "wrong-type") record.mismatch.missing?.forEach((name) => texts.add(name));
    }
    for (const { module } of run.modules) texts.add(module.directory);
    if (run.deployment) texts.add(nameText(run.deployment.name));
    return texts;
  });

  private addMarked(value: Value): void {
    if (value.sensitive) this.suspect.addFrom(value);
    if (value.sensitive || !hasSensitive(value) || this.walked.has(value)) return;
    this.walked.add(value);
    membersOf(value).forEach((member) => this.addMarked(member));
  }
}

/** A resource's value is costly to build, and is made of what other cells hold. */
function valuesIn(cell: Cell): Value[] {
  return cell.source.kind === "resource" || !cell.value ? [] : [cell.value];
}

const filesOf = memoizedOnArgument(({ modules, deployment }: Run): string[] => [
  ...[...new Set(modules.map(({ module }) => module))].flatMap(({ files }) => files),
  ...varFilesOf(deployment),
]);

function withNeighbouringLines({ path, start, end }: Range, text: string): Range {
  const lineStart = (offset: number): number => text.lastIndexOf("\n", Math.max(0, offset - 1));
  const lineEnd = (offset: number): number => (text.includes("\n", offset) ? text.indexOf("\n", offset) : text.length);
  return { path, start: lineStart(lineStart(start)), end: lineEnd(lineEnd(end) + 1) };
}
