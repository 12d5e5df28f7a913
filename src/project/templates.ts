import { posix } from "node:path";
import { freeVariables } from "../hcl/walk";
import type { Loader } from "./loader";

const TEMPLATE_NAME = /(^|[._-])(example|sample|template|te?mpl|tpl|skeleton)([._-]|$)/i;
/** `<NAME>`, `{{ name }}`, `<%= name %>`, `$NAME`, `#{NAME}#`, `__NAME__` and `@NAME@`. */
const BLANK = /(?<!<)<[a-z][^<>\n]*>|\{\{.*\}\}|<%|\$[{(]?[A-Z]|#\{|__[A-Z]\w*__|@\w+@/i;

/** A var file that a person or a pipeline fills in before Terraform sees it. */
export function isTemplate(loader: Loader, varFile: string): boolean {
  if (TEMPLATE_NAME.test(posix.basename(varFile))) return true;
  const path = loader.realPath(varFile);
  const parsed = loader.parse(path);
  if (!parsed) return false;
  // `region = "${REGION}"` parses, and is meant for envsubst.
  if (parsed.kind === "body")
    return (
      /\$\{[A-Z]/.test(loader.tree.read(path) ?? "") &&
      [...parsed.attributes.values()].some(({ value }) => freeVariables(value).some(({ name }) => !/[a-z]/.test(name)))
    );
  const text = loader.tree.read(path) ?? "";
  const [line = ""] = text.slice(text.lastIndexOf("\n", parsed.range.start - 1) + 1).split("\n", 1);
  return parsed.cause !== "limit" && BLANK.test(line.replace(/"[^"]*"/g, ""));
}

/** The var file that people copy this one to: `terraform.tfvars` for `terraform.tfvars.example`. */
export function copiedTo(path: string): string | undefined {
  return /^(.*\.tfvars)[._-](example|sample|template|te?mpl|tpl|dist)$/.exec(path)?.[1];
}
