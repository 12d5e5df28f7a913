import { placeholder } from "../files/path-patterns";

/** What the arguments of a Terraform command say about values. Each variable of the shell is a placeholder. */
export interface CommandLine {
  /** From `-chdir`. */
  readonly directory?: string;
  readonly isTerragrunt: boolean;
  readonly varFiles: readonly string[];
  /** The names that `-var` sets. */
  readonly variables: readonly string[];
}

/** `${{ matrix.env }}`, `${ENV}`, `$(ENV)`, `$ENV`, Make's `$*` and `$@`, and `{{ env }}`. */
const SUBSTITUTION = /\$*\{\{([^{}]*)\}\}|\$+\{([^{}]*)\}|\$+\(([^()]*)\)|\$+(\w+|[*@<])/g;

export function withPlaceholders(text: string): string {
  return text.replace(SUBSTITUTION, (_, ...names: unknown[]) => placeholder(String(names.find(Boolean)).trim()));
}

export function readCommandLine(text: string): CommandLine {
  const line = withPlaceholders(text).replace(/\\?["']/g, "");
  const valuesOf = (option: string): string[] =>
    [...line.matchAll(new RegExp(`(?<![\\w-])--?${option}(?:=|,?\\s+)([^\\s;&|),\\]]+)`, "g"))].map(
      ([, value = ""]) => value,
    );
  return {
    directory: valuesOf("chdir").at(-1),
    isTerragrunt: /\bterragrunt\s/.test(line),
    varFiles: valuesOf("var-file"),
    variables: valuesOf("var").flatMap((value) => /^([\w-]+)=/.exec(value)?.[1] ?? []),
  };
}

/** The variables that a text names as `TF_VAR_x`. */
export function environmentVariablesIn(text: string): string[] {
  return [...text.matchAll(/\bTF_VAR_(\w[\w-]*)/g)].map(([, name = ""]) => name);
}
