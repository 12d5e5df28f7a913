import { OPAQUE } from "../../values/type";
import { object, opaque, type Value } from "../../values/value";
import type { ConfigFile } from "./config-file";
import { deepMerge, shallowMerge } from "./merge";

/**
 * `dependency.LABEL`. Its outputs come from state, so they are known at plan, though not to us.
 * Mocks are the real value only where Terragrunt never asks the state.
 */
export function dependencyOf(unit: ConfigFile, label: string): Value | undefined {
  const layers = [...unit.mergedIncludes, { file: unit, strategy: "" }];
  const blocks = layers.flatMap(({ file, strategy }) =>
    (file?.blocks("dependency") ?? []).flatMap((block) =>
      file && block.labels[0] === label ? [{ file, block, strategy }] : [],
    ),
  );
  // A later block replaces that of a shallow include, and is merged over that of a deep one.
  const kept = blocks.filter(({ strategy }, index) => strategy === "deep" || index === blocks.length - 1);
  if (kept.length === 0) return undefined;
  const settings = (name: string): Value[] => kept.flatMap(({ file, block }) => file.argument(block, name) ?? []);
  const is = (name: string, wanted: boolean): boolean => {
    const value = settings(name).at(-1);
    return value?.kind === "bool" && value.value === wanted;
  };

  const mocks = is("skip_outputs", true) || is("enabled", false) ? settings("mock_outputs") : [];
  const fromState = opaque(OPAQUE, `dependency.${label}.outputs`);
  return shallowMerge([fromState, object([["outputs", mocks.length > 0 ? mocks.reduce(deepMerge) : fromState]])]);
}
