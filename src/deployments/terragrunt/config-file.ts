import { posix } from "node:path";
import { lazy, memoized, memoizedWeakly } from "../../base/memoized";
import { prose } from "../../base/prose";
import { evaluateStandalone, type Surroundings } from "../../eval";
import type { Attribute, Block, Body, Expression } from "../../hcl/ast";
import { argumentOf, blocksOfType } from "../../hcl/queries";
import { descendants, freeVariables } from "../../hcl/walk";
import { OPAQUE } from "../../values/type";
import { object, opaque, type Value } from "../../values/value";
import { dependencyOf } from "./dependencies";
import { problemOf } from "./faults";
import { locate } from "./files";
import { FUNCTIONS } from "./functions";
import { deepMerge, merged, shallowMerge } from "./merge";
import { constantOf, textOf, type Reading } from "./reading";

export interface Include {
  readonly block: Block;
  readonly label: string;
  readonly strategy: string;
  /** Undefined if we cannot tell which file it is, or cannot read it. */
  readonly file?: ConfigFile;
}

/** An argument, with the file that gives its names their meaning. */
export interface Setting {
  readonly file: ConfigFile;
  readonly expr: Expression;
}

export interface Context {
  /** The file that includes this one. */
  readonly includer?: ConfigFile;
  /** The file that reads this one with `read_terragrunt_config`. */
  readonly reader?: ConfigFile;
  /** The `values` that a stack gives to the unit. */
  readonly values?: Value;
}

const localsIn = memoizedWeakly(
  ({ blocks }: Body): ReadonlyMap<string, Attribute> =>
    new Map(blocksOfType(blocks, "locals").flatMap(({ body }) => [...body.attributes])),
);

/** Such an expression has the same value for every unit that includes its file. */
const isData = memoizedWeakly(
  (expr: Expression) =>
    freeVariables(expr).length === 0 &&
    descendants(expr).every(({ kind }) => ["literal", "number", "tuple", "object"].includes(kind)),
);

/** One Terragrunt file as one unit sees it. Each expression is evaluated once, when it is first needed. */
export class ConfigFile {
  /** What `get_terragrunt_dir()` gives. In an included file, that is the unit's folder. */
  readonly directory: string;
  private readonly evaluated = new Map<Expression, Value | undefined>();
  private isIncluding = false;

  constructor(
    readonly reading: Reading,
    readonly path: string,
    readonly body: Body,
    private readonly context: Context = {},
  ) {
    this.directory = context.includer?.directory ?? posix.dirname(path);
  }

  evaluate(expr: Expression): Value {
    const { evaluated, reading } = this;
    const known = evaluated.get(expr);
    if (known) return known;
    if (evaluated.has(expr)) {
      reading.problems.push({ at: expr.range, reason: prose`this value refers to itself` });
      return opaque();
    }
    evaluated.set(expr, undefined);
    const value = reading.withinLimits(expr.range, () => {
      if (isData(expr)) return constantOf(expr);
      const { value: result, faults } = evaluateStandalone(expr, this.surroundings());
      reading.problems.push(
        ...faults
          .filter(({ latent }) => !latent)
          .slice(0, 1)
          .map(problemOf),
      );
      return result;
    });
    evaluated.set(expr, value);
    return value;
  }

  argument(block: Block, name: string): Value | undefined {
    const expr = argumentOf(block, name);
    return expr && this.evaluate(expr);
  }

  blocks(type: string): Block[] {
    return blocksOfType(this.body.blocks, type);
  }

  localNamed(name: string): Expression | undefined {
    return localsIn(this.body).get(name)?.value;
  }

  /** Terragrunt allows one level. */
  readonly includes: () => readonly Include[] = lazy(() => {
    if (this.context.includer || this.isIncluding) return [];
    this.isIncluding = true;
    return this.blocks("include").map((block) => ({
      block,
      label: block.labels[0] ?? "",
      strategy: textOf(this.argument(block, "merge_strategy")) ?? "shallow",
      file: this.included(block),
    }));
  });

  /** The files that are merged, lowest precedence first. */
  get layers(): ConfigFile[] {
    return [...this.mergedIncludes.flatMap(({ file }) => file ?? []), this];
  }

  /** The blocks of a type by label, where one replaces another of its label. */
  labelled(blocksIn: (file: ConfigFile) => readonly Block[]): Map<string, { file: ConfigFile; block: Block }> {
    return new Map(
      this.layers.flatMap((file) => blocksIn(file).map((block) => [block.labels[0] ?? "", { file, block }])),
    );
  }

  get mergedIncludes(): Include[] {
    return this.includes().filter(({ strategy }) => strategy !== "no_merge");
  }

  /** Each include is merged under all that follows it. */
  readonly inputs: () => Value = lazy(() => {
    const own = this.body.attributes.get("inputs");
    return this.mergedIncludes.reduceRight(
      (upper, { file, strategy }) => {
        const lower = file?.inputs() ?? opaque(OPAQUE, "an included file");
        return strategy === "deep" ? merged(lower, upper, deepMerge) : shallowMerge([lower, upper]);
      },
      own ? this.evaluate(own.value) : object([]),
    );
  });

  get source(): Setting | undefined {
    return this.layers
      .flatMap((file) =>
        file.blocks("terraform").flatMap((block) => {
          const expr = argumentOf(block, "source");
          return expr ? [{ file, expr }] : [];
        }),
      )
      .at(-1);
  }

  /** The folder that the functions about an include speak of. */
  includedDirectory(label: string | undefined): string | undefined {
    if (this.context.includer) return posix.dirname(this.path);
    const includes = this.includes();
    if (includes.length === 0) return this.directory;
    const include = includes.length === 1 ? includes[0] : includes.find((each) => each.label === label);
    return include?.file && posix.dirname(include.file.path);
  }

  /** What `read_terragrunt_config` gives. */
  other(path: string): Value {
    const body = this.isReading(path) ? undefined : this.reading.bodyOf(path);
    return body
      ? new ConfigFile(this.reading, path, body, { reader: this }).exposed()
      : opaque(OPAQUE, `the file ${path}`);
  }

  private isReading(path: string): boolean {
    const { includer, reader = includer } = this.context;
    return this.path === path || (reader?.isReading(path) ?? false);
  }

  /** We give the parts that lead to a module and its inputs. Any other is opaque. */
  private readonly exposed = lazy((): Value => {
    const { source } = this;
    const terraform = object(source ? [["source", source.file.evaluate(source.expr)]] : []);
    const parts = object([
      ["locals", this.locals()],
      ["inputs", this.inputs()],
      ["dependency", this.dependencies()],
      ["terraform", shallowMerge([opaque(), terraform])],
    ]);
    return shallowMerge([opaque(OPAQUE, `a block of ${this.path}`), parts]);
  });

  private included(block: Block): ConfigFile | undefined {
    const { reading } = this;
    const [known, given] = [reading.problems.length, this.argument(block, "path")];
    if (given?.kind === "opaque") reading.noteOpaquePath(given);
    const path = given?.kind === "string" ? locate(this.directory, given.value) : undefined;
    if (path !== undefined && reading.files.read(path) !== undefined) {
      const body = reading.bodyOf(path);
      return body && new ConfigFile(reading, path, body, { includer: this });
    }
    const reason =
      path === undefined ? prose`tfloop cannot tell which file this includes` : prose`there is no file ${path}`;
    if (reading.problems.length === known) reading.problems.push({ at: block.labelsRange, reason });
    return undefined;
  }

  private readonly surroundings = lazy((): Surroundings => {
    const directory = posix.dirname(this.path);
    return {
      tree: this.reading.files,
      directory,
      locate: (given) => locate(directory, given),
      budget: this.reading.budget,
      resolve: (name, attribute) => (attribute === undefined ? this.named(name) : this.member(name, attribute)),
      functions: {
        get: (name) => {
          const implementation = FUNCTIONS.get(name);
          return implementation && ((args) => implementation(this, args));
        },
      },
    };
  });

  /** One member alone, which spares evaluating the others. */
  private member(name: string, attribute: string): Value | undefined {
    if (name === "include")
      return this.includes()
        .find(({ label }) => label === attribute)
        ?.file?.exposed();
    if (name === "dependency") return this.unit.dependency(attribute);
    const expr = name === "local" ? this.localNamed(attribute) : undefined;
    return expr && this.evaluate(expr);
  }

  private named(name: string): Value | undefined {
    switch (name) {
      case "local":
        // The locals that are being evaluated are left out, or `x = keys(local)` would seem to refer to itself.
        return this.locals((expr) => this.evaluated.get(expr) !== undefined || !this.evaluated.has(expr));
      case "dependency":
        return this.unit.dependencies();
      case "values":
        return this.unit.values();
      case "feature":
        return object(
          [...this.unit.labelled((file) => file.blocks("feature"))].map(([label, { file, block }]) => [
            label,
            object([["value", file.argument(block, "default") ?? opaque(OPAQUE, `feature.${label}`)]]),
          ]),
        );
      case "include":
        return this.allIncluded();
      default:
        return undefined;
    }
  }

  private get unit(): ConfigFile {
    return this.context.includer ?? this;
  }

  private locals(isWanted: (expr: Expression) => boolean = () => true): Value {
    const wanted = [...localsIn(this.body)].filter(([, { value }]) => isWanted(value));
    return object(wanted.map(([name, { value }]) => [name, this.evaluate(value)]));
  }

  /** An include with no label is `include` itself. */
  private allIncluded(): Value {
    const exposed = new Map(
      this.includes().map(({ label, file }) => [label, file?.exposed() ?? opaque(OPAQUE, "an included file")]),
    );
    return exposed.get("") ?? object(exposed);
  }

  private readonly dependency = memoized((label: string) => dependencyOf(this, label));

  private dependencies(): Value {
    const labels = [...this.labelled((file) => file.blocks("dependency")).keys()];
    const known = object(labels.map((label) => [label, this.dependency(label) ?? opaque()]));
    return this.mergedIncludes.every(({ file }) => file) ? known : shallowMerge([opaque(), known]);
  }

  private readonly values: () => Value = lazy(() => {
    const { reading, context } = this;
    if (context.values) return context.values;
    const body = reading.bodyOf(posix.join(this.directory, "terragrunt.values.hcl"));
    if (body) return object([...body.attributes].map(([name, { value }]) => [name, this.evaluate(value)]));
    if (context.reader) return context.reader.unit.values();
    reading.lacksValues = true;
    return opaque(OPAQUE, "values");
  });
}
