import { wholeExpression } from "../../src/hcl/parser/expression";
import { attempt } from "../../src/hcl/parser/failure";
import { withinHeight } from "../../src/hcl/parser/height";
import { Scanner } from "../../src/hcl/parser/scanner";

export const parseExpression = (path: string, text: string) =>
  attempt(path, text, () => withinHeight(wholeExpression(new Scanner(path, text))));
