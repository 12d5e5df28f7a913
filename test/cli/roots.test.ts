import { join } from "node:path";
import { expect, test } from "vitest";
import { commitAll, tfloop } from "./run";
import { scratch } from "./scratch";

function repository() {
  const directory = scratch({
    "stacks/db/main.tf":
      'variable "size" {}\nvariable "password" {}\nvariable "image" {\n  default = "latest"\n}\nresource "terraform_data" "node" {\n  count = var.size\n}\n',
    "stacks/web/main.tf": 'module "part" {\n  source = "../../part"\n}\n',
    "part/main.tf": "",
    "vars/dev/db.tfvars": "size = 1\n",
    "vars/prod/db.tfvars": "size = 3\n",
    "deploy.sh": "export TF_VAR_image=$1\nterraform apply\n",
  });
  commitAll(directory);
  return directory;
}

test("lists each deployment, how it was found, and what is opaque", () => {
  const { status, stdout } = tfloop(repository(), ["roots"]);
  const db = (env) => `stacks/db with vars/${env}/db.tfvars
  Inferred: \`db.tfvars\` is named after the root.
  Opaque: \`password\`. Nothing in the files sets it.
  Opaque: \`image\`. \`deploy.sh\` sets it.
`;
  expect(stdout).toBe(
    `${db("dev")}${db("prod")}\nstacks/web\n  Inferred: No other module calls it.\n\n3 deployments in 2 directories.\n`,
  );
  expect(status).toBe(0);
});

test("JSON has paths from the working directory, and var files from outside it", () => {
  const { deployments } = JSON.parse(tfloop(join(repository(), "stacks/db"), ["roots", "--format", "json"]).stdout);
  expect(deployments).toHaveLength(2);
  expect(deployments[1]).toMatchObject({
    name: ". with ../../vars/prod/db.tfvars",
    directory: ".",
    varFiles: ["../../vars/prod/db.tfvars"],
    finder: "var-files",
    certainty: "inferred",
    holdsState: true,
    opaque: [{ variables: ["password"] }, { variables: ["image"] }],
  });
});

test("explain takes the first of them, and says so", () => {
  const { stdout, stderr } = tfloop(repository(), ["explain", "stacks/db", "--format", "json"]);
  expect(JSON.parse(stdout)).toMatchObject({
    deployment: "stacks/db with vars/dev/db.tfvars",
    instances: ["terraform_data.node[0]"],
  });
  expect(stderr).toContain("the first of 2 deployments");
});

test("a missing path is an error, and a directory with no root is not", () => {
  const directory = repository();
  expect(tfloop(directory, ["roots", "absent"]).status).toBe(2);
  expect(tfloop(directory, ["roots", "vars"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("No deployments."),
  });
});
