import { testRule } from "../../support/rule";
import { FAILING, PLANNING } from "./reductions";

testRule("plan-failure", { reports: FAILING, accepts: PLANNING });
