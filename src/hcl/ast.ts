import type { Range } from "../base/range";

export interface Body {
  readonly kind: "body";
  /** In source order. */
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly blocks: readonly Block[];
  /** JSON cannot tell a provider's nested block from an argument, so there such blocks arrive as attributes. */
  readonly json?: true;
}

export interface Attribute {
  readonly name: string;
  readonly nameRange: Range;
  readonly value: Expression;
  /** From the name to the end of the value. */
  readonly range: Range;
}

export interface Block {
  readonly type: string;
  readonly labels: readonly string[];
  readonly body: Body;
  /** From the type to the last label. */
  readonly labelsRange: Range;
  /** From the opening brace to the closing brace, both included. */
  readonly braces: Range;
  /** From the type to the closing brace. */
  readonly range: Range;
}

export type Expression =
  | Literal
  | NumberLiteral
  | Template
  | TemplateIf
  | TemplateFor
  | Variable
  | GetAttribute
  | Index
  | Splat
  | SplatItem
  | Call
  | Tuple
  | ObjectLiteral
  | For
  | Conditional
  | Binary
  | Unary
  | Parentheses;

/** No range takes in surrounding space, comments, or the newline after a heredoc's closing marker. */
interface Node {
  readonly range: Range;
}

/** Also a quoted string or heredoc with no interpolation, a template's plain text, and a bare object key. */
export interface Literal extends Node {
  readonly kind: "literal";
  readonly value: string | boolean | null;
}

export interface NumberLiteral extends Node {
  readonly kind: "number";
  readonly text: string;
}

export interface Template extends Node {
  readonly kind: "template";
  /** Plain text, with escapes, `~` and heredoc indentation resolved, and the expressions inside `${}`. */
  readonly parts: readonly Expression[];
  /** The template is `"${x}"` alone, which yields x unconverted. */
  readonly passthrough: boolean;
}

export interface TemplateIf extends Node {
  readonly kind: "template-if";
  readonly condition: Expression;
  readonly whenTrue: Template;
  /** Has no parts when there is no `else`. */
  readonly whenFalse: Template;
}

export interface TemplateFor extends Node {
  readonly kind: "template-for";
  readonly keyName?: Name;
  readonly valueName: Name;
  readonly collection: Expression;
  readonly body: Template;
}

export interface Name extends Node {
  readonly name: string;
}

export interface Variable extends Node {
  readonly kind: "variable";
  readonly name: string;
}

export interface GetAttribute extends Node {
  readonly kind: "attribute";
  readonly object: Expression;
  readonly name: string;
  readonly nameRange: Range;
}

/** `x[key]`, and the legacy `x.0`. */
export interface Index extends Node {
  readonly kind: "index";
  readonly collection: Expression;
  readonly key: Expression;
}

/** `source[*].a[0]` or `source.*.a`. `each` is the chain of steps, rooted at a `splat-item`. */
export interface Splat extends Node {
  readonly kind: "splat";
  readonly source: Expression;
  readonly each: Expression;
}

/** Its range is the `[*]` or `.*`. */
export interface SplatItem extends Node {
  readonly kind: "splat-item";
}

export interface Call extends Node {
  readonly kind: "call";
  /** With its namespace, as in `provider::aws::arn_parse`. */
  readonly name: string;
  readonly args: readonly Expression[];
  /** The last argument is followed by `...`. */
  readonly expandsLast: boolean;
}

export interface Tuple extends Node {
  readonly kind: "tuple";
  readonly items: readonly Expression[];
}

export interface ObjectLiteral extends Node {
  readonly kind: "object";
  readonly items: readonly ObjectItem[];
}

export interface ObjectItem {
  readonly key: Expression;
  readonly value: Expression;
}

export interface For extends Node {
  readonly kind: "for";
  readonly keyName?: Name;
  readonly valueName: Name;
  readonly collection: Expression;
  /** Present in the `{ }` form. */
  readonly key?: Expression;
  readonly value: Expression;
  /** The value is followed by `...`. */
  readonly groups: boolean;
  readonly condition?: Expression;
}

export interface Conditional extends Node {
  readonly kind: "conditional";
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

export type BinaryOperator = "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

export interface Binary extends Node {
  readonly kind: "binary";
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Unary extends Node {
  readonly kind: "unary";
  readonly operator: "!" | "-";
  readonly operand: Expression;
}

export interface Parentheses extends Node {
  readonly kind: "parentheses";
  readonly inner: Expression;
}

export interface ParseFailure {
  readonly kind: "failure";
  /** `limit`: the text is too large or too deeply nested for us to read. */
  readonly cause: "syntax" | "encoding" | "limit";
  readonly message: string;
  readonly range: Range;
}
