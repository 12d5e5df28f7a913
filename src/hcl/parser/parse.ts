import type { Body, Expression, ParseFailure } from "../ast";
import { body } from "./body";
import { END } from "../characters";
import { attempt } from "./failure";
import { withinHeight } from "./height";
import { Scanner } from "./scanner";
import { bareTemplate } from "./template";

/** A `.tf` or `.tfvars` file. */
export function parseConfig(path: string, text: string): Body | ParseFailure {
  return attempt(path, text, () => body(new Scanner(path, text), END));
}

/** A file for `templatefile`. */
export function parseTemplate(path: string, text: string): Expression | ParseFailure {
  return attempt(path, text, () => withinHeight(bareTemplate(new Scanner(path, text))));
}
