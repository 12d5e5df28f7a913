import { Address } from "../../addresses/address";
import { parseAddress } from "../../addresses/parse";
import { joined } from "../../base/interned";
import type { Block } from "../../hcl/ast";
import { argumentOf } from "../../hcl/queries";
import { generatedVariable } from "../../project/generated-variables";
import type { Declaration, Module } from "../../project/module";
import { configurationName } from "../../project/provider-references";
import { convert } from "../../values/convert";
import { FAILED, markIf, type Value } from "../../values/value";
import { constraintOf } from "../expr/constraint";
import { evaluate } from "../expr/expression";
import { evaluateOrReuse } from "../expr/reuse";
import { Cell, type CellSource, type Result } from "./cell";
import type { ExpandedBlock, Instance, Scope } from "./records";
import { evaluateResource } from "./resources";
import type { Run } from "./run";
import { evaluateVariable, isEphemeral, isSensitive } from "./variables";

/** What a module is given for a variable, already converted. Undefined when it is given nothing. */
export type VariableValues = (name: string, variable: Block, scope: Scope) => Value | undefined;

export interface Caller {
  readonly block: ExpandedBlock;
  readonly instance: Instance;
}

/** A module as one call, and one key of that call, sees it. */
export class ModuleInstance {
  readonly cells = new Map<string, Cell>();
  readonly blocks = new Map<Declaration, ExpandedBlock>();
  readonly address: Address;
  /** The calls that lead here, outermost first. */
  readonly callers: readonly Caller[];
  /** Where Terraform finds the module, which for a remote one is under the root's `.terraform/modules`. */
  readonly directory: string;

  constructor(
    readonly run: Run,
    readonly module: Module,
    readonly input: VariableValues,
    readonly caller?: Caller,
  ) {
    this.address = caller?.instance.address ?? Address.ROOT;
    this.callers = caller ? [...caller.block.module.callers, caller] : [];
    this.directory = run.installation.add(module, this.callers);
    run.modules.push(this);
  }

  cell(key: string, source: () => CellSource, compute: (scope: Scope) => Result): Cell {
    return this.cells.get(key) ?? this.add(key, source(), compute);
  }

  private add(key: string, source: CellSource, compute: (scope: Scope) => Result): Cell {
    const cell = new Cell(this, source, compute);
    this.cells.set(key, cell);
    return cell;
  }

  variable(name: string): Cell | undefined {
    const address = joined("var", name);
    const known = this.cells.get(address);
    if (known) return known;
    const { project, deployment } = this.run;
    const block =
      this.module.variables.get(name) ??
      (deployment && !this.caller ? generatedVariable(project.loader, deployment, name) : undefined);
    return (
      block &&
      this.add(address, { kind: "variable", address, name, variable: block, range: block.labelsRange }, (scope) =>
        evaluateVariable(name, block, scope),
      )
    );
  }

  local(name: string): Cell | undefined {
    const address = joined("local", name);
    const known = this.cells.get(address);
    const attribute = this.module.locals.get(name);
    if (known || !attribute) return known;
    const { value: expr, nameRange: range } = attribute;
    return this.add(address, { kind: "local", address, name, range, expr }, (scope) => evaluateOrReuse(expr, scope));
  }

  output(name: string): Cell | undefined {
    const block = this.module.outputs.get(name);
    const expr = block && argumentOf(block, "value");
    if (block === undefined || expr === undefined) return undefined;
    const address = joined("output", name);
    return (
      this.cells.get(address) ??
      this.add(address, { kind: "output", address, name, range: block.labelsRange, expr }, (scope) => {
        const value = convert(evaluate(expr, scope), constraintOf(argumentOf(block, "type"), scope));
        return value.kind === "mismatch"
          ? FAILED
          : markIf(value, this.run.marks === "ephemeral" ? isEphemeral(block) : isSensitive(block));
      })
    );
  }

  resource(declaration: Declaration): Cell {
    const { address, block } = declaration;
    return (
      this.cells.get(address) ??
      this.add(address, { kind: "resource", address, range: block.labelsRange, declaration }, (scope) =>
        evaluateResource(declaration, scope),
      )
    );
  }

  /** The cell of an `import`, `check` or `provider` block's `for_each`, or with no argument that of the rest of it. */
  otherBlock(block: Block, argument: "" | "for_each", compute: (scope: Scope) => Result): Cell {
    const { labelsRange } = block;
    const loopArgument = block.body.attributes.get(argument);
    const own = { address: otherBlockName(block), otherBlock: block };
    const source: CellSource = loopArgument
      ? { ...own, kind: "loop-argument", argument, range: loopArgument.range, expr: loopArgument.value, loopArgument }
      : { ...own, kind: "argument", range: labelsRange };
    return this.cell(`${labelsRange.path} ${labelsRange.start} ${argument}`, () => source, compute);
  }
}

/** `check.tls`, `provider.aws.west`, or `import.aws_vpc.main` after its target. */
function otherBlockName(block: Block): string {
  const to = block.type === "import" ? argumentOf(block, "to") : undefined;
  const name = to ? parseAddress(to)?.withoutKeys.text : configurationName(block);
  return name ? `${block.type}.${name}` : block.type;
}
