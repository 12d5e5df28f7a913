import { distinct } from "../../base/collections";
import { lookUp, type Cell, type Fault, type Run } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { freeVariables } from "../../hcl/walk";
import { expressionsGiven, getsValuesElsewhere } from "../../project/deployment";
import { rootVariablesBehind } from "../../rules/support/chain";
import { membersOf, type Value } from "../../values/value";

/**
 * The root's variables whose default of `""`, `[]` or `{}` explains all of these faults. Such a default is a
 * placeholder, which a pipeline overrides, unless the change has emptied the variable. So is a default of null, in a root
 * that gets its values elsewhere.
 */
export function placeholdersBehind(faults: readonly Fault[], base: () => Run | undefined): string[] {
  const found = faults.map((fault) => placeholdersOf(fault).filter((cell) => !isEmptied(cell, base())));
  return namesIfAll(found);
}

/** `#{NAME}#` and `__NAME__`, which a pipeline replaces, and `<name>` and `CHANGEME`, which it overrides. */
const BLANK = /#\{[\w.-]+\}|__[A-Z]\w*__|^<[\w .-]+>$|^(CHANGE|REPLACE|change|replace)[-_]?(ME|me)$/;

const isBlank = (value: Value | undefined): boolean => value?.kind === "string" && BLANK.test(value.value);

/** The root's variables that are yet to be filled in, if those explain all of these faults. */
export function blanksBehind(faults: readonly Fault[]): string[] {
  const found = faults.map((fault) => {
    const operands = fault.kind === "no-element" ? [fault.key] : operandsOf(fault);
    if (fault.kind !== "condition" && !operands.some(isBlank)) return [];
    return rootVariablesBehind(fault.expr, fault.scope.cell).filter(({ value }) => isBlank(value));
  });
  return namesIfAll(found);
}

function namesIfAll(found: readonly Cell[][]): string[] {
  return found.some((cells) => cells.length === 0) ? [] : distinct(found.flat().map(nameOf));
}

/** The base had a real value, and the change has not just moved it from the default into var files. */
function isEmptied(cell: Cell, base: Run | undefined): boolean {
  const before = base?.root.cells.get(cell.source.address)?.value;
  if (!before || before.kind === "opaque" || before.kind === "null" || isEmpty(before)) return false;
  const isInVarFile = ({ deployment }: Run): boolean => deployment?.setInSomeDeployment?.has(nameOf(cell)) === true;
  return isInVarFile(base) || !isInVarFile(cell.instance.run);
}

function placeholdersOf(fault: Fault): Cell[] {
  const { expr, scope } = fault;
  // A condition that refuses a default of null says that the variable is to be set.
  if (fault.kind === "condition")
    return rootVariablesBehind(expr, scope.cell).filter(
      (variable) => (isEmpty(variable.value) || isNull(variable.value)) && takesDefault(variable),
    );
  const { project, deployment } = scope.cell.instance.run;
  if (deployment && operandsOf(fault).some(isNull) && getsValuesElsewhere(project.loader, deployment)) {
    const unset = rootVariablesBehind(expr, scope.cell).filter(({ value }) => isNull(value));
    if (unset.length > 0) return unset;
  }
  const isText = ({ value }: Cell): boolean => value?.kind === "string";
  if (fault.kind !== "no-element" || expr.kind !== "index")
    return operandsOf(fault).some(isEmpty) ? placeholdersIn(expr, scope.cell) : [];
  const inCollection = placeholdersIn(expr.collection, scope.cell);
  if (isEmpty(fault.collection) && inCollection.length > 0) return inCollection;
  // The element that a loop supplies would be missing whatever the variable holds.
  if (!isEmpty(fault.key) && freeVariables(expr.key).some(({ name }) => lookUp(scope, name))) return [];
  // `sizes["${var.env}-web"]` and `split(",", var.zones)[1]`.
  return [
    ...placeholdersIn(expr.key, scope.cell),
    ...(fault.collection.kind === "sequence" ? inCollection : []),
  ].filter(isText);
}

function operandsOf(fault: Fault): readonly Value[] {
  if (fault.kind === "no-attribute") return [fault.object];
  if (fault.kind === "wrong-type") return [fault.value];
  if (fault.kind === "loop-argument" || fault.kind === "not-iterable") return [fault.collection];
  if (fault.kind !== "call") return [];
  const { argument } = fault.failure;
  // A collection is blamed on the key that it lacks, as in `lookup({}, "a")`.
  return fault.args.filter((_, position) => argument === undefined || position === argument || position === 0);
}

const isNull = (value: Value | undefined): boolean => value?.kind === "null";

function isEmpty(value: Value | undefined): boolean {
  if (value?.kind === "string") return value.value === "";
  return (value?.kind === "sequence" || value?.kind === "mapping") && membersOf(value).length === 0;
}

function placeholdersIn(expr: Expression, cell: Cell): Cell[] {
  return rootVariablesBehind(expr, cell).filter((variable) => isEmpty(variable.value) && takesDefault(variable));
}

function takesDefault(cell: Cell): boolean {
  const { project, deployment } = cell.instance.run;
  return expressionsGiven(project.loader, deployment, nameOf(cell)).length === 0;
}

function nameOf({ source }: Cell): string {
  return source.name ?? "";
}
