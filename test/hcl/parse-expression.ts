import { wholeExpression } from "../../src/hcl/parser/expression";
import { catchingSyntaxErrors } from "../../src/hcl/parser/failure";
import { withinHeight } from "../../src/hcl/parser/height";
import { Scanner } from "../../src/hcl/parser/scanner";

export const parseExpression = (path: string, text: string) =>
  catchingSyntaxErrors(path, text, () => withinHeight(wholeExpression(new Scanner(path, text))));
