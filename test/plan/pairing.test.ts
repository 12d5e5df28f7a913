import fc from "fast-check";
import { expect, test } from "vitest";
import { findingsIn } from "../support/rule";
import { data, file, local, variable } from "./sources";

const NAMES = ["ash", "elm", "fir", "oak", "yew"];

/** Each way to loop over the same members, with the key that it gives to one. */
const LOOPS = [
  { header: "count = length(local.all)", member: "local.all[count.index]", key: (_: string, i: number) => i },
  { header: "for_each = toset(local.all)", member: "each.key", key: (name: string) => name },
  {
    header: 'for_each = { for n in local.all : "eu-${n}" => n }',
    member: "each.value",
    key: (name: string) => `eu-${name}`,
  },
  {
    header: "for_each = { for i, n in local.all : i => n }",
    member: "each.value",
    key: (_: string, i: number) => `${i}`,
  },
];
const INPUTS = ["$", '"${var.unset}-${$}"', "{ name = $, size = 1 }", "[terraform_data.seed.id, $]"];

const revision = fc.record({ names: fc.shuffledSubarray(NAMES, { minLength: 1 }), loop: fc.constantFrom(...LOOPS) });

test("a move joins two keys of one member, and no re-keyed member goes unreported", async () => {
  await fc.assert(
    fc.asyncProperty(revision, revision, fc.constantFrom(...INPUTS), async (base, head, input) => {
      const text = ({ names, loop }: typeof base) =>
        file(
          variable("unset", "type = string"),
          local("all", JSON.stringify(names)),
          data("seed", undefined, "1"),
          data("db", loop.header, input.replace(/\$(?!\{)/, loop.member)),
        );
      const keyIn = ({ names, loop }: typeof base, name: string) => JSON.stringify(loop.key(name, names.indexOf(name)));
      const kept = base.names.filter((name) => head.names.includes(name));
      const finding = (await findingsIn({ base: text(base), source: text(head) })).find(
        ({ rule }) => rule === "instance-churn",
      );
      if (kept.length > 0)
        expect(finding !== undefined).toBe(kept.some((name) => keyIn(base, name) !== keyIn(head, name)));
      if (!finding?.fix) return;

      const added = finding.fix.edits.map((edit) => edit.text).join("");
      const moves = [...added.matchAll(/from = \S+\[(.*)\]\s+to {3}= \S+\[(.*)\]/g)].map(([, from, to]) =>
        [from, to].join(),
      );
      const isRewritten = added.includes("for_each");
      const expected = kept
        .map((name) => [keyIn(base, name), isRewritten ? JSON.stringify(name) : keyIn(head, name)])
        .filter(([from, to]) => from !== to);
      expect(moves.sort()).toEqual(expected.map((move) => move.join()).sort());
    }),
    { numRuns: 300, seed: 1 },
  );
});
