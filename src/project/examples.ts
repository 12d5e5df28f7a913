import { posix } from "node:path";
import { ancestorsOf, isWithin } from "../files/paths";
import type { Loader } from "./loader";

const EXAMPLES = /^_?(examples?|samples?|templates?|tests|testdata|fixtures)$/;
const ENVIRONMENTS = /^(dev|development|qa|uat|integration|stg|stage|staging|sandbox|(pre|non)?prod|prd|production)$/;

/** Whether a directory holds examples or tests, judged by the names that it does not share with `beside`. */
export function isExample(loader: Loader, directory: string, beside = "."): boolean {
  return ancestorsOf(directory).some((each) => {
    if (isWithin(each, beside)) return false;
    const name = posix.basename(each);
    if (name !== "test") return EXAMPLES.test(name);
    // `envs/test`, and `test` beside `prod`, are environments.
    if (/(^|\/)(envs?|environments?)\/test$/.test(each)) return false;
    return !loader.tree.list(posix.dirname(each))?.some((sibling) => ENVIRONMENTS.test(sibling.name));
  });
}
