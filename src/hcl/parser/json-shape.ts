import type { Strings } from "./json-value";

/** What JSON leaves unsaid about a kind of block. */
export interface Shape {
  readonly labels?: number;
  /** The label may be left out, which shows in that this argument comes in its place. */
  readonly orUnlabelledWith?: string;
  /** The properties that are blocks. */
  readonly blocks?: Readonly<Record<string, Shape>>;
  /** The arguments whose strings are expressions. */
  readonly expressions?: readonly string[];
  /** What the strings of other arguments are, if not templates. */
  readonly strings?: Strings;
  /** The arguments that Terraform takes as written. */
  readonly literals?: readonly string[];
}

/** A block that a provider defines, or the `content` that stands for one. */
export const PROVIDER_BLOCK: Shape = {
  get blocks() {
    return { dynamic };
  },
};

const dynamic: Shape = { labels: 1, expressions: ["iterator"], blocks: { content: PROVIDER_BLOCK } };

const lifecycle: Shape = {
  expressions: ["ignore_changes", "replace_triggered_by"],
  blocks: { precondition: {}, postcondition: {}, action_trigger: { expressions: ["events", "actions"] } },
};

const provisioner: Shape = { labels: 1, expressions: ["when", "on_failure"], blocks: { connection: {}, dynamic } };

const data: Shape = { labels: 2, expressions: ["depends_on", "provider"], blocks: { lifecycle, dynamic } };

const literal: Shape = { strings: "literal" };

export const CONFIG_FILE: Shape = {
  blocks: {
    resource: { ...data, blocks: { lifecycle, dynamic, provisioner, connection: {} } },
    data,
    ephemeral: data,
    action: { labels: 2, expressions: ["provider"], blocks: { config: PROVIDER_BLOCK } },
    module: { labels: 1, expressions: ["depends_on", "providers"], blocks: { lifecycle } },
    provider: { labels: 1, blocks: { dynamic } },
    variable: { labels: 1, strings: "literal", expressions: ["type"], blocks: { validation: {} } },
    output: { labels: 1, expressions: ["depends_on", "type"], literals: ["description"], blocks: { precondition: {} } },
    locals: {},
    check: { labels: 1, blocks: { data, assert: {} } },
    moved: { expressions: ["from", "to"] },
    import: { expressions: ["to", "provider"] },
    removed: { expressions: ["from"], blocks: { lifecycle, provisioner, connection: {} } },
    terraform: {
      strings: "literal",
      blocks: {
        required_providers: literal,
        backend: { ...literal, labels: 1 },
        provider_meta: { ...literal, labels: 1 },
        cloud: { ...literal, blocks: { workspaces: literal } },
      },
    },
  },
};

export const VARIABLES_FILE: Shape = literal;

export const TERRAGRUNT_FILE: Shape = {
  blocks: {
    locals: {},
    include: { labels: 1, orUnlabelledWith: "path" },
    terraform: { blocks: { extra_arguments: { labels: 1 } } },
    dependency: { labels: 1 },
    feature: { labels: 1 },
    generate: { labels: 1 },
  },
};
