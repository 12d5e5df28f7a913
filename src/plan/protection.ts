import type { Address } from "../addresses/address";
import { memoizedOnArgument } from "../base/memoized";
import { calledModule, type Run } from "../eval";
import type { Declaration, Module } from "../project/module";
import { lifecycleSetting } from "./moves";

/**
 * The declaration whose `prevent_destroy` stops a plan from destroying what is at this address. It holds for the
 * instances of a module that is no longer called with their key, and not once the block or the call is deleted.
 */
export function protectorOf(address: Address, head: Run): Declaration | undefined {
  const declaration = address.mode === "managed" ? declarationOf(address.withoutKeys, head) : undefined;
  return declaration && String(lifecycleSetting(declaration.block, "prevent_destroy")) === "true"
    ? declaration
    : undefined;
}

function declarationOf(block: Address, run: Run): Declaration | undefined {
  const name = block.parent && block.relativeTo(block.parent)?.text;
  return name ? moduleAt(block.parent, run)?.declarations.get(name) : undefined;
}

function moduleAt(call: Address, run: Run): Module | undefined {
  if (!call.parent) return run.root.module;
  const block = callsIn(run).get(call);
  if (block) return calledModule(block);
  // No instance of the caller is left to have evaluated this call.
  const [caller, declaration] = [moduleAt(call.parent, run), declarationOf(call, run)];
  return caller && declaration && run.project.loader.localModule(caller, declaration);
}

const callsIn = memoizedOnArgument(({ blocks }: Run) => {
  const calls = blocks.filter(({ address }) => address.mode === "module");
  return new Map(calls.map((call) => [call.address.withoutKeys, call]));
});
