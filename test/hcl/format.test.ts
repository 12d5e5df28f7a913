import { expect, test } from "vitest";
import { formatHcl } from "../../src/hcl/format";

// Each result is what `terraform fmt` prints.
test.each([
  ["aligns neighbours", "a = 1\nlong = 2\n\nb   = 3\n", "a    = 1\nlong = 2\n\nb = 3\n"],
  ["indents by brackets", "b {\nx = [\n1,\n]\n}\n", "b {\n  x = [\n    1,\n  ]\n}\n"],
  ["leaves a value over lines out of the alignment", "a    = f([\n1,\n])\nlong = 2\n", "a = f([\n  1,\n])\nlong = 2\n"],
  ["aligns comments", "a = 1 # one\nb = 100 # two\n", "a = 1   # one\nb = 100 # two\n"],
  [
    "keeps strings and heredocs",
    'a = "x  = {"\nlong = <<E\n  y   = 1\nE\n',
    'a    = "x  = {"\nlong = <<E\n  y   = 1\nE\n',
  ],
])("%s", (_, source, formatted) => {
  expect(formatHcl(source)).toBe(formatted);
});
