variable "teams" {
  type = map(object({ role = string, members = list(string) }))
}

locals {
  grants = [
    for name, team in var.teams : [
      for user in team.members : { team = name, user = user, role = team.role }
    ]
  ]
}

resource "terraform_data" "team" {
  for_each = var.teams
  input    = each.key
}

module "grants" {
  source = "./modules/grants"
  grants = local.grants
}
