// Terraform 0.12 changed the language. Almost every line of an older module may fail now, all for that one reason.
import { memoized } from "../../base/memoized";
import { prose } from "../../base/prose";
import type { Range } from "../../base/range";
import { argumentOf } from "../../hcl/queries";
import type { Loader } from "../../project/loader";
import type { Module } from "../../project/module";
import { requiredVersion } from "../../project/providers";
import { allowsAtLeast } from "../../project/versions";
import type { Baseline } from "../change/baseline";
import type { Revision, Target } from "../check/revision";
import type { Unchecked } from "./unchecked";

/** A reference outside quotes, a loop, or a type that is a keyword. */
const NEWER = /=\s*\[?\s*(var|local|module|data|each)\.|\bfor_each\b|[[{]\s*for\s|\btype\s*=\s*[a-z]/;
/** `type = "list"`, `"${list(...)}"`, and a map that is written as a block. */
const OLDER =
  /\btype\s*=\s*"(string|list|map)"|\$\{[^}\n]*\b(list|map)\(|^[ \t]*(tags|vars|default)[ \t]*\{[ \t]*\r?$/m;
const OLD_VERSION = /required_version.*/;

/** The modules in the syntax from before 0.12. Each gets one finding, in place of all others in its files. */
export class LegacyModules {
  private readonly signs = new Map<Module, Range>();
  private readonly files = new Set<string>();

  constructor(
    private readonly targets: readonly Target[],
    private readonly head: Revision,
    private readonly baseline?: Baseline,
  ) {
    for (const module of new Set(targets.flatMap((target) => head.project.closure(target.module)))) {
      const sign = signIn(module, head.loader);
      const before = sign && baseline?.revision.loader.module(baseline.oldDirectory(module.directory));
      // Where the base was in today's syntax, old syntax is a mistake like any other.
      if (!sign || (before && baseline && !signIn(before, baseline.revision.loader))) continue;
      this.signs.set(module, sign);
      for (const path of module.files) this.files.add(path);
    }
  }

  holds({ path }: Range): boolean {
    return this.files.has(path);
  }

  get findings(): Unchecked[] {
    const changed = this.baseline && new Set(this.baseline.change.paths);
    return [...this.signs].flatMap(([module, at]): Unchecked[] => {
      const isNewlyCalled = this.isCalledByNewer(module) && !this.wasCalled(module);
      if (changed && !module.files.some((path) => changed.has(path)) && !isNewlyCalled) return [];
      return [
        {
          rule: "syntax",
          severity: isNewlyCalled ? "error" : "warning",
          at,
          headline: prose`This module is written in the syntax from before Terraform 0.12`,
          detail: prose`Today's Terraform rejects it, and tfloop reports nothing else in ${module.directory}. Terraform 0.12 has a command, 0.12upgrade, that rewrites it.`,
        },
      ];
    });
  }

  /** A module that requires Terraform 1 calls it, so no older one reads it. */
  private isCalledByNewer({ directory }: Module): boolean {
    const callers = this.head.graph.leadingTo([directory]);
    return this.targets.some(
      ({ module }) => module.directory !== directory && callers.has(module.directory) && this.needsToday(module),
    );
  }

  private readonly needsToday = memoized((module: Module): boolean => {
    const version = requiredVersion(module);
    return /^[\s>=~]*[1-9]/.test(version) && allowsAtLeast(version, 1, 0);
  });

  private wasCalled({ directory }: Module): boolean {
    const old = this.baseline?.oldDirectory(directory) ?? directory;
    return (this.baseline?.revision.graph.leadingTo([old]).size ?? 0) > 1;
  }
}

function signIn(module: Module, { tree }: Loader): Range | undefined {
  const isPinned = !allowsAtLeast(requiredVersion(module), 0, 12);
  // Most modules are told from their first variable, with no look at their text.
  const isTyped = [...module.variables.values()].some(
    (block) => (argumentOf(block, "type")?.kind ?? "literal") !== "literal",
  );
  if (isTyped && !isPinned) return undefined;
  const texts = module.files
    .filter((path) => path.endsWith(".tf"))
    .map((path) => ({
      path,
      text: (tree.read(path) ?? "").replace(/^[ \t]*(#|\/\/).*/gm, (line) => " ".repeat(line.length)),
    }));
  if (texts.some(({ text }) => NEWER.test(text))) return undefined;
  // `type = "string"` is also an argument of some providers, and `tags` a block.
  const isOldStyle =
    [...module.variables.values()].some((block) => argumentOf(block, "type")?.kind === "literal") ||
    texts.some(({ text }) => /=[ \t]*\[?"\$\{/.test(text));
  const patterns = [...(isOldStyle ? [OLDER] : []), ...(isPinned ? [OLD_VERSION] : [])];
  return patterns.flatMap((pattern) =>
    texts.flatMap(({ path, text }) => {
      const match = pattern.exec(text);
      return match ? [{ path, start: match.index, end: match.index + match[0].trimEnd().length }] : [];
    }),
  )[0];
}
