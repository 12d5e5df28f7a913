import { testRule } from "../support/rule";

const looped = (loop, type = "terraform_data", body = 'input = "same"') => `resource "${type}" "item" {
  ${loop}
  ${body}
}
`;
const group = (collection, port) => `resource "aws_security_group" "web" {
  dynamic "ingress" {
    ${collection}
    content {
      from_port = ${port}
      to_port   = ${port}
      protocol  = "tcp"
    }
  }
}
`;

testRule("unused-loop", {
  accepts: {
    "a switch": looped('for_each = true ? toset(["on"]) : toset([])'),
    "a switch that we cannot decide": `variable "on" {}\n${looped('for_each = var.on ? toset(["on"]) : toset([])')}`,
    replicas: looped("count = 3"),
    "a generator": looped('for_each = toset(["a", "b"])', "random_id", "byte_length = 4"),
    "an element that only a provisioner reads": looped(
      'for_each = toset(["a", "b"])',
      "terraform_data",
      'provisioner "local-exec" {\n command = each.key\n}',
    ),
    "a dynamic block as a switch": group("for_each = [1]", "22"),
    "a dynamic block that reads its element": group("for_each = [22, 80]", "ingress.value"),
    "a counted block that reads its own member beside the first": `
      variable "zones" {
        default = ["a", "b"]
      }

      resource "aws_nat_gateway" "n" {
        count             = length(var.zones)
        connectivity_type = "private"
        subnet_id         = "subnet-\${var.zones[count.index]}"
        tags              = { primary = var.zones[0], n = count.index }
      }`,
  },
  reports: {
    "instances that are all the same": {
      source: looped('[|for_each = toset(["a", "b"])|]'),
      severity: "warning",
      says: '`"a"` and `"b"` all come out the same',
    },
    "a loop over what a data source returns": {
      source: `data "aws_subnets" "all" {}\n${looped("[|for_each = toset(data.aws_subnets.all.ids)|]")}`,
      severity: "warning",
    },
    "blocks that are all the same": {
      source: group("[|for_each = [22, 80]|]", "22"),
      severity: "warning",
      says: "2 blocks",
    },
    "a counted list of which every instance takes the first": {
      source: `
        variable "names" {
          default = ["a", "b"]
        }
        resource "terraform_data" "x" {
          count = length(var.names)
          input = var.names[0]
        }`,
      severity: "warning",
      says: "`terraform_data.x` reads the same member of `var.names` in every instance",
      fixed: null,
    },
  },
});
