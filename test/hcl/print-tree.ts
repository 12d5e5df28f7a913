import type { Body, Expression, ParseFailure } from "../../src/hcl/ast";
import { childrenOf } from "../../src/hcl/walk";

export function parsed<T extends Body | Expression>(result: T | ParseFailure): T {
  if (result.kind === "failure") throw new Error(`${result.message} (at ${result.range.start})`);
  return result;
}

export function failureOf(result: Body | Expression | ParseFailure): ParseFailure {
  if (result.kind !== "failure") throw new Error("The text was accepted");
  return result;
}

/** A tree on one line, as `(head child child)`. */
export function outline(expr: Expression): string {
  if (expr.kind === "literal") return JSON.stringify(expr.value);
  if (expr.kind === "number") return expr.text;
  if (expr.kind === "variable") return expr.name;
  if (expr.kind === "splat-item") return "*";
  return `(${[head(expr), ...childrenOf(expr).map(outline)].join(" ")})`;
}

function head(expr: Expression): string {
  switch (expr.kind) {
    case "binary":
    case "unary":
      return expr.operator;
    case "attribute":
      return `.${expr.name}`;
    case "call":
      return `${expr.name}${expr.expandsLast ? "..." : ""}`;
    case "template":
      return expr.passthrough ? "passthrough" : "template";
    case "for":
    case "template-for": {
      const names = [expr.keyName?.name, expr.valueName.name].filter(Boolean).join(",");
      return `${expr.kind}:${names}${expr.kind === "for" && expr.groups ? "..." : ""}`;
    }
    default:
      return expr.kind;
  }
}

export function outlineBody({ attributes, blocks }: Body): string {
  return [
    ...[...attributes.values()].map(({ name, value }) => `${name}=${outline(value)}`),
    ...blocks.map(({ type, labels, body }) => `${[type, ...labels].join(":")}{${outlineBody(body)}}`),
  ].join(" ");
}

export function expressionsOf({ attributes, blocks }: Body): Expression[] {
  return [...[...attributes.values()].map(({ value }) => value), ...blocks.flatMap(({ body }) => expressionsOf(body))];
}
