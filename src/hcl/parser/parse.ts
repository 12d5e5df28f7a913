import type { Body, Expression, ParseFailure } from "../ast";
import { END } from "../characters";
import { body } from "./body";
import { catchingSyntaxErrors } from "./failure";
import { withinHeight } from "./height";
import { Scanner } from "./scanner";
import { bareTemplate } from "./template";

/** A `.tf` or `.tfvars` file. */
export function parseConfig(path: string, text: string): Body | ParseFailure {
  return catchingSyntaxErrors(path, text, () => body(new Scanner(path, text), END));
}

/** A file for `templatefile`. */
export function parseTemplate(path: string, text: string): Expression | ParseFailure {
  return catchingSyntaxErrors(path, text, () => withinHeight(bareTemplate(new Scanner(path, text))));
}
