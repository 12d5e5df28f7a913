import type { Address } from "../../addresses/address";
import { namesInstances, type Move } from "../../addresses/move";
import { parseAddress } from "../../addresses/parse";
import { reachable } from "../../base/collections";
import { memoizedWeakly } from "../../base/memoized";
import { prose } from "../../base/prose";
import type { Range } from "../../base/range";
import { scopeIn, type ModuleInstance } from "../../eval";
import type { Block, Expression } from "../../hcl/ast";
import { argumentOf, blocksOfType } from "../../hcl/queries";
import { descendants } from "../../hcl/walk";
import { blocksOf } from "../../plan/entries";
import type { Module } from "../../project/module";
import type { RuleContext } from "../support/context";
import type { Diagnostic } from "../support/rule";
import type { Message } from "../support/wording";

interface Statement extends Move {
  readonly block: Block;
  readonly at: Readonly<Record<End, Range>>;
}

type End = "from" | "to";
type Flaw = Message & { readonly at: Range; readonly subject: string };

/** Terraform checks the `moved` blocks of each module that has an instance. */
export function* faultyMoves({ run }: RuleContext): Iterable<Diagnostic> {
  for (const instance of run.plansRoot ? run.modules : [run.root]) {
    const { statements, flaws } = movesIn(instance.module);
    // That a source is still there may depend on the values, and a module may have no instance.
    const left = run.plansRoot ? statements.flatMap((each) => stillThere(each, instance) ?? []) : [];
    const isRun = run.plansRoot || run.project.graph.roots.has(instance.module.directory);
    for (const flaw of [...flaws, ...left]) {
      const when = isRun ? [] : prose` wherever this module has an instance`;
      yield {
        severity: isRun ? "error" : "warning",
        cell: scopeIn(instance, { kind: "argument", address: "moved", range: flaw.at }).cell,
        argument: "",
        ...flaw,
        detail: prose`${flaw.detail} ${"terraform plan"} fails${when}.`,
      };
    }
  }
}

const movesIn = memoizedWeakly((module: Module): { statements: Statement[]; flaws: Flaw[] } => {
  const statements: Statement[] = [];
  const flaws: Flaw[] = [];
  for (const block of blocksOfType(module.otherBlocks, "moved").filter(({ body }) => !body.json)) {
    const [source, target] = [argumentOf(block, "from"), argumentOf(block, "to")];
    const [from, to] = [source && constantAddress(source), target && constantAddress(target)];
    if (!source || !target || !from || !to) {
      flaws.push(malformed(block, from ? "to" : "from"));
      continue;
    }
    const statement = { from, to, block, at: { from: source.range, to: target.range } };
    const flaw = flawOf(statement);
    if (flaw) flaws.push(flaw);
    else statements.push(statement);
  }
  const clashes = [...ambiguous(statements, "from"), ...ambiguous(statements, "to")];
  return { statements, flaws: [...flaws, ...(clashes.length > 0 ? clashes : circles(statements))] };
});

function constantAddress(expr: Expression): Address | undefined {
  const isConstant = descendants(expr).every(
    (node) => node.kind !== "index" || node.key.kind === "literal" || node.key.kind === "number",
  );
  return isConstant ? parseAddress(expr) : undefined;
}

function malformed(block: Block, end: End): Flaw {
  return {
    at: argumentOf(block, end)?.range ?? block.labelsRange,
    subject: `malformed ${end}`,
    headline: prose`${end} of this ${"moved"} block needs an address`,
    detail: prose`It takes a resource or a module call, with no quotes around it and with constant keys.`,
    hint: prose`Write one block for each instance, as in ${`${end} = aws_subnet.this["a"]`}.`,
  };
}

function flawOf({ from, to, at }: Statement): Flaw | undefined {
  const place = { at: at.to, subject: `${from.text} ${to.text}` };
  if (from === to)
    return { ...place, headline: prose`${from.text} is moved to itself`, detail: prose`Both ends are the same.` };
  if ((from.mode === "module") === (to.mode === "module")) return undefined;
  return {
    ...place,
    headline: prose`${from.text} cannot move to ${to.text}`,
    detail: prose`Both ends must be resources, or both module calls.`,
    hint: prose`To move a resource into a module or out of one, name it on both sides.`,
  };
}

/** A whole block and its keyless instance are written alike, and are different ends. */
const endOf = (move: Move, end: End): string => `${move[end].text} ${String(namesInstances(move))}`;

function* ambiguous(statements: readonly Statement[], end: End): Iterable<Flaw> {
  const other = end === "from" ? "to" : "from";
  const firsts = new Map<string, Statement>();
  for (const statement of statements) {
    const first = firsts.get(endOf(statement, end)) ?? statement;
    firsts.set(endOf(statement, end), first);
    if (first[other] === statement[other]) continue;
    const [shared, one, two] = [statement[end].text, first[other].text, statement[other].text];
    yield {
      at: statement.at[end],
      subject: `${end} ${shared} ${two}`,
      headline: end === "to" ? prose`Two objects move to ${shared}` : prose`${shared} moves to two places`,
      detail: prose`One ${"moved"} block has ${`${other} = ${one}`}, and this one ${`${other} = ${two}`}.`,
      hint:
        end === "to"
          ? prose`Keep the one that is to live on. If it had both names in turn, chain the moves.`
          : prose`If it was renamed twice, move it from the first new name to the second.`,
      related: [{ at: first.block.labelsRange, message: prose`the other move is here` }],
    };
  }
}

/** No two statements share an end, so each leads to at most one other. */
function circles(statements: readonly Statement[]): Flaw[] {
  const bySource = new Map(statements.map((statement) => [endOf(statement, "from"), statement]));
  const seen = new Set<Statement>();
  const next = (statement: Statement): Statement[] =>
    [bySource.get(endOf(statement, "to")) ?? []].flat().filter((each) => !seen.has(each));
  return [...bySource.values()].flatMap((statement) => {
    const chain = reachable(next(statement), next);
    for (const each of chain) seen.add(each);
    if (!chain.delete(statement)) return [];
    return {
      at: statement.at.from,
      subject: `circle ${statement.from.text}`,
      headline: prose`The moves from ${statement.from.text} lead back to it`,
      detail: prose`Terraform applies all moves in one plan, so they cannot swap addresses or undo each other.`,
      hint: prose`Remove the moves that have been applied.`,
      related: [...chain].map(({ block, from }) => ({
        at: block.labelsRange,
        message: prose`${from.text} moves on here`,
      })),
    };
  });
}

function stillThere(statement: Statement, { run, address }: ModuleInstance): Flaw | undefined {
  const { from, at } = statement;
  const source = from.under(address);
  const block = blocksOf(run).get(source.block);
  if (!block || (namesInstances(statement) && !block.instances.some((each) => each.address === source)))
    return undefined;
  return {
    at: at.from,
    subject: `exists ${from.text}`,
    headline: prose`${from.text} is moved away, and is still there`,
    detail: prose`The source of a move must be gone from the configuration.`,
    hint: prose`Remove the ${"moved"} block, or check that ${"from"} and ${"to"} are the right way round.`,
    related: [{ at: block.declaration.block.labelsRange, message: prose`it is declared here` }],
  };
}
