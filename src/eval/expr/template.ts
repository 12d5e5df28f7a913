import type { Range } from "../../base/range";
import type { Expression, Template, TemplateFor } from "../../hcl/ast";
import { opaqueFrom, pendingFrom, unknownFrom } from "../../values/pending";
import { STRING, isPrimitive } from "../../values/type";
import { markIf, string, type Value } from "../../values/value";
import { elementsOf, isIterable, standInFor } from "./elements";
import { evaluate } from "./expression";
import { bindElement } from "./for";
import { attempt, changed, expectType, fail, observe, type Scope } from "./scope";

// After any other character, what follows could combine with it into another.
const SAFE_PREFIX_END = /[-_:;/\\,.(){}[\]|?!~ \t@#$%^&*+"']$/;

export function evaluateTemplate(template: Template, scope: Scope): Value {
  const { parts, passthrough, range } = template;
  if (passthrough && parts[0]) return evaluate(parts[0], scope);
  const pieces = parts.map((part) => textOf(part, scope));
  const isMadeInLoop = scope.binding?.loop && !scope.secret && parts.length > 2;
  if (isMadeInLoop && pieces.every((piece) => piece.kind === "string")) {
    observe(scope, template, { kind: "joined", pieces: pieces.map(({ value }) => value) });
  }
  return join(pieces, scope, range);
}

export function evaluateTemplateFor(loop: TemplateFor, scope: Scope): Value {
  const collection = evaluate(loop.collection, changed(scope, "inLoopArgument", true));
  if (!isIterable(collection)) return fail(scope, loop.collection, { kind: "not-iterable", collection, by: "for" });
  const inner = changed(scope, "secret", scope.secret || collection.sensitive === true);
  const elements = elementsOf(collection);
  if (elements === undefined) {
    attempt(inner, (unchecked) => evaluate(loop.body, bindElement(loop, standInFor(collection), unchecked)));
    const result = collection.kind === "unknown" ? unknownFrom([collection], STRING) : opaqueFrom([collection], STRING);
    return markIf(result, collection.sensitive);
  }
  scope.cell.budget.spend("round", elements.length, loop.range);
  const pieces = elements.map((element) =>
    textOf(loop.body, bindElement(loop, element, changed(inner, "varies", true))),
  );
  return markIf(join(pieces, scope, loop.range), collection.sensitive);
}

function textOf(part: Expression, scope: Scope): Value {
  const value = evaluate(part, scope);
  // Terraform looks at the type only once it has the value.
  return value.kind === "unknown" && !isPrimitive(value.type)
    ? markIf(unknownFrom([value], STRING), value.sensitive)
    : expectType(scope, part, value, STRING, "interpolation");
}

function join(pieces: readonly Value[], scope: Scope, range: Range): Value {
  const sensitive = pieces.some((piece) => piece.sensitive);
  let text = "";
  for (const piece of pieces) {
    if (piece.kind !== "string") break;
    scope.cell.budget.spend("character", piece.value.length, range);
    text += piece.value;
  }
  if (pieces.every(({ kind }) => kind === "string")) return markIf(string(text), sensitive);

  for (const piece of pieces) scope.log.noteOpaque(piece);
  const prefix = SAFE_PREFIX_END.test(text) ? text : Array.from(text).slice(0, -1).join("");
  return markIf(pendingFrom(pieces, STRING, { notNull: true, prefix: prefix || undefined }), sensitive);
}
