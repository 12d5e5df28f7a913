import { prose } from "../../base/prose";
import { isSensitive, type Cell } from "../../eval";
import { requiredVersion } from "../../project/providers";
import { allowsAtLeast } from "../../project/versions";
import { markedSensitive } from "../../repair/declarations";
import { hasSensitive } from "../../values/value";
import { carriers, through } from "../support/chain";
import type { RuleContext } from "../support/context";
import { unless } from "../support/errors";
import { lockOf } from "../support/lock";
import type { Diagnostic } from "../support/rule";
import { isSurelyRoot } from "./proof";

/** Only a root must mark the outputs that hold something sensitive, and only since Terraform 0.15. */
export function* unmarkedOutputs(context: RuleContext): Iterable<Diagnostic> {
  const { run } = context;
  const { module, cells } = run.root;
  if (!run.plansRoot) return;
  for (const [name, block] of module.outputs) {
    const cell = cells.get(`output.${name}`);
    const isUnmarked = !block.body.attributes.has("ephemeral") && !isSensitive(block);
    if (!isUnmarked || !cell?.value || !hasSensitive(cell.value)) continue;
    if (!isSurelyRoot(run) || !allowsAtLeast(requiredVersion(module), 0, 15)) return;
    const [source, ...way] = carriers(cell, hasSensitive);
    const from = source
      ? prose` It gets that mark from ${source.instance.address.prefix + source.source.address}.`
      : [];
    const diagnostic: Diagnostic = {
      severity: "error",
      at: block.labelsRange,
      cell,
      argument: "sensitive",
      headline: prose`${cell.source.address} holds a sensitive value, and is not marked`,
      detail: prose`A root module must mark each output that it exports a secret through.${from} ${"terraform plan"} fails.`,
      hint: prose`Add ${"sensitive = true"}, or output only the parts that are not secret.`,
      related: source ? [{ at: source.source.range, message: prose`this is sensitive` }, ...through(way)] : [],
      fixes: () => [markedSensitive(block)],
    };
    yield source && mayBeUnmarked(source)
      ? unless(prose`the locked version of the provider leaves that attribute unmarked`, diagnostic)
      : diagnostic;
  }
}

/** Providers add marks between minor versions, except to what exists to hold a secret. */
function mayBeUnmarked({ instance, source: { kind, declaration } }: Cell): boolean {
  if (kind !== "resource" || !declaration || /password|secret|private_key/.test(declaration.type)) return false;
  return lockOf(declaration, instance) === "older";
}
